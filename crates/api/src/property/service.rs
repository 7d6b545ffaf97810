//! Properties that name a controller service.

use std::{any::Any, marker::PhantomData, sync::Arc};

use parking_lot::RwLock;

use crate::{Error, Loader, Problem, PropertySpec, PropertyType, Result, ValueKind};

/// Implemented for the `dyn Trait` through which a service is used.
pub trait Interface: Send + Sync + 'static {
    const NAME: &'static str;
}

/// A service's place, which exists from validation on and is filled while the service is enabled.
pub struct ServiceSlot {
    name: String,
    interface: &'static str,
    enabled: RwLock<Option<Box<dyn Any + Send + Sync>>>,
}

impl ServiceSlot {
    pub fn new(name: &str, interface: &'static str) -> Self {
        Self { name: name.to_owned(), interface, enabled: RwLock::default() }
    }

    pub fn set(&self, service: Option<Box<dyn Any + Send + Sync>>) {
        *self.enabled.write() = service;
    }

    pub fn is_enabled(&self) -> bool {
        self.enabled.read().is_some()
    }

    pub fn get<I: Interface + ?Sized>(&self) -> Result<Arc<I>> {
        let service = self.enabled.read().as_ref().and_then(|service| service.downcast_ref::<Arc<I>>().cloned());
        service.ok_or_else(|| Error::new(format_args!("the service '{}' is not enabled", self.name)).unavailable())
    }
}

/// A reference to a service, as in `Service<dyn TlsContext>`.
pub struct Service<I: ?Sized>(Arc<ServiceSlot>, PhantomData<Arc<I>>);

impl<I: Interface + ?Sized> Service<I> {
    /// The service. It is enabled by the time that the component starts.
    pub fn get(&self) -> Result<Arc<I>> {
        self.0.get()
    }
}

impl<I: Interface + ?Sized> PropertyType for Service<I> {
    fn describe(spec: &mut PropertySpec) {
        spec.kind = ValueKind::Service(I::NAME);
    }

    fn from_text(_name: &str, id: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        let slot = (loader.settings.services)(id).map_err(Problem::new)?;
        if slot.interface != I::NAME {
            return Err(Problem::new(format_args!("'{}' is a {}, not a {}", slot.name, slot.interface, I::NAME)));
        }
        Ok(Self(slot, PhantomData))
    }
}
