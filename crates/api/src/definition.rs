//! Component types with their Rust types erased, as the engine holds them.

use std::any::Any;

use crate::{
    Context, ControllerService, FlowFile, Handle, Input, Interface, Loader, Next, Problems, Processor, ReportingTask,
    Result, RouteList, RouteSpec, Routes, Session, Source, Spec, Transform,
    host::{AnyProcessor, AnyService, AnyTransform, BoxFuture, Instance, Loaded, Settings},
    reporting::Scheduled,
};

type Build = fn(&mut Loader<'_>) -> Option<(Instance, Vec<RouteSpec>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComponentKind {
    Processor,
    Service,
    ReportingTask,
}

/// One type in the list that a component crate exports.
#[derive(Clone, Debug)]
pub struct Definition {
    pub kind: ComponentKind,
    pub spec: Spec,
    /// The relationships that it has before its settings are known.
    pub routes: Vec<RouteSpec>,
    pub dynamic_routes: Option<&'static str>,
    /// For a service, the name of what it provides.
    pub interface: Option<&'static str>,
    build: Build,
}

impl Definition {
    fn new<R: Routes>(spec: Spec, build: Build) -> Self {
        let routes = with_failure(&spec, R::FIXED.to_vec());
        Self { kind: ComponentKind::Processor, spec, routes, dynamic_routes: R::DYNAMIC, interface: None, build }
    }

    /// Validates settings by building an instance from them.
    pub fn load(&self, settings: &Settings<'_>) -> Loaded {
        let mut loader = Loader::new(&self.spec, settings);
        let (instance, routes) = (self.build)(&mut loader).unzip();
        let routes = routes.map(|routes| with_failure(&self.spec, routes));
        loader.finish(instance, routes)
    }
}

fn with_failure(spec: &Spec, mut routes: Vec<RouteSpec>) -> Vec<RouteSpec> {
    if spec.input != Input::Forbidden && !routes.iter().any(|route| route.failure && !route.hidden) {
        routes.push(RouteSpec::FAILURE);
    }
    routes
}

pub fn transform<T: Transform>() -> Definition {
    Definition::new::<T::Route>(T::spec(), |loader| {
        let component = loader.checked(T::check)?;
        let mut routes = RouteList::new();
        component.routes(&mut routes);
        Some((Instance::Transform(Box::new(component)), routes.0))
    })
}

pub fn processor<T: Processor>() -> Definition {
    Definition::new::<T::Route>(T::spec(), |loader| {
        let component = loader.checked(T::check)?;
        let mut routes = RouteList::new();
        component.routes(&mut routes);
        Some((Instance::Processor(Box::new(component)), routes.0))
    })
}

pub fn service<T: ControllerService>() -> Definition {
    Definition {
        kind: ComponentKind::Service,
        spec: T::spec().source(),
        routes: Vec::new(),
        dynamic_routes: None,
        interface: Some(T::Interface::NAME),
        build: |loader| Some((Instance::Service(Box::new(loader.checked(T::check)?)), Vec::new())),
    }
}

pub fn reporting_task<T: ReportingTask>() -> Definition {
    Definition {
        kind: ComponentKind::ReportingTask,
        spec: T::spec().source().effect(),
        routes: Vec::new(),
        dynamic_routes: None,
        interface: None,
        build: |loader| Some((Instance::Processor(Box::new(Scheduled(loader.checked(T::check)?))), Vec::new())),
    }
}

impl Loader<'_> {
    fn checked<T: crate::Properties>(&mut self, check: fn(&T, &mut Problems)) -> Option<T> {
        let component = T::load(self)?;
        if self.problems.is_empty() {
            check(&component, &mut self.problems);
        }
        Some(component)
    }
}

impl<T: Transform> AnyTransform for T {
    fn is_pure(&self) -> bool {
        Transform::is_pure(self)
    }

    fn start(&mut self, handle: &Handle) -> Result<()> {
        Transform::start(self, handle)
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<usize> {
        Transform::transform(self, file, cx).map(|route| route.index())
    }
}

impl<T: Processor> AnyProcessor for T {
    fn source(&self) -> Source {
        Processor::source(self)
    }

    fn start<'a>(&'a mut self, handle: &'a Handle) -> BoxFuture<'a, Result<()>> {
        Box::pin(Processor::start(self, handle))
    }

    fn trigger<'a>(&'a mut self, session: &'a mut Session) -> BoxFuture<'a, Result<Next>> {
        Box::pin(Processor::trigger(self, session))
    }

    fn stop(&mut self) -> BoxFuture<'_, ()> {
        Box::pin(Processor::stop(self))
    }
}

impl<T: ControllerService> AnyService for T {
    fn enable(self: Box<Self>, handle: &Handle) -> Result<Box<dyn Any + Send + Sync>> {
        Ok(Box::new(ControllerService::enable(*self, handle)?))
    }
}
