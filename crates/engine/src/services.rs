//! Controller services at run time. One is enabled when the first component that names it starts.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Weak},
};

use millrace_api::{
    Error, ErrorContext, Handle, Result, ServiceSlot, SharedValues, bail,
    host::{Instance, panic_message},
};
use parking_lot::Mutex;

use crate::{
    bulletins::Reporter,
    node::ComponentLink,
    plan::{Recipe, bulletin_level},
    runtime::Runtime,
};

/// The services that one component names, by id.
#[derive(Default)]
pub struct Services(BTreeMap<String, Arc<LiveService>>);

/// It lives as long as a node or another service names it.
pub struct LiveService {
    recipe: Arc<Recipe>,
    pub slot: Arc<ServiceSlot>,
    dependencies: Services,
    enabling: Mutex<()>,
}

/// Finds a service again for the next node that names it, or after an edit that left it alone.
#[derive(Default)]
pub struct ServicePool(BTreeMap<String, Weak<LiveService>>);

impl ServicePool {
    pub fn services_for(&mut self, recipe: &Recipe, runtime: &Runtime) -> Services {
        runtime.bulletins.add_secrets(&recipe.secrets);
        runtime.bulletins.add_secret_names(&recipe.component.sensitive_properties);
        Services(recipe.services.iter().map(|(id, recipe)| (id.clone(), self.service(recipe, runtime))).collect())
    }

    pub fn service(&mut self, recipe: &Arc<Recipe>, runtime: &Runtime) -> Arc<LiveService> {
        let component = &recipe.component;
        if let Some(live) = self.0.get(&component.id).and_then(Weak::upgrade).filter(|live| live.recipe == *recipe) {
            return live;
        }
        let slot = Arc::new(ServiceSlot::new(&component.name, recipe.definition.interface.unwrap_or_default()));
        let dependencies = self.services_for(recipe, runtime);
        let live = Arc::new(LiveService { recipe: recipe.clone(), slot, dependencies, enabling: Mutex::default() });
        self.0.insert(component.id.clone(), Arc::downgrade(&live));
        live
    }
}

impl Services {
    pub fn enable(&self, runtime: &Arc<Runtime>) -> Result<()> {
        self.0.values().try_for_each(|service| {
            service.enable(runtime).with_context(|| format!("the service '{}'", service.recipe.component.name))
        })
    }

    /// Enables the services, and builds an instance of the component that names them.
    pub fn instantiate(&self, recipe: &Recipe, shared: &SharedValues, runtime: &Arc<Runtime>) -> Result<Instance> {
        self.enable(runtime)?;
        let find =
            |id: &str| self.0.get(id).map(|service| service.slot.clone()).ok_or_else(|| format!("no service '{id}'"));
        let loaded = recipe.load(&find, shared);
        loaded.instance.with_context(|| loaded.problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl LiveService {
    pub fn enable(&self, runtime: &Arc<Runtime>) -> Result<()> {
        let _one_at_a_time = self.enabling.lock();
        if self.slot.is_enabled() {
            return Ok(());
        }
        let Instance::Service(service) =
            self.dependencies.instantiate(&self.recipe, &SharedValues::default(), runtime)?
        else {
            bail!("it is not a service");
        };
        let component = &self.recipe.component;
        let reporter = Reporter::new(&component.id, &component.name, bulletin_level(component));
        let handle = Handle::new(Arc::new(ComponentLink { runtime: runtime.clone(), reporter, node: Weak::new() }));
        let enabled = catch_unwind(AssertUnwindSafe(|| service.enable(&handle)));
        self.slot.set(Some(enabled.map_err(|panic| Error::new(panic_message(&*panic)))??));
        Ok(())
    }
}
