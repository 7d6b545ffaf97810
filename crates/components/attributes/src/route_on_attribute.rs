//! RouteOnAttribute.

use millrace_api::{Loader, PropertySpec, PropertyType, prelude::*};

const ROUTE_ATTRIBUTE: &str = "RouteOnAttribute.Route";

/// Chooses where a FlowFile goes by testing its attributes with expressions.
#[derive(Component)]
#[component(
    nifi = "org.apache.nifi.processors.standard.RouteOnAttribute",
    routing,
    tags("attributes", "routing", "filter"),
    writes("RouteOnAttribute.Route" = "The relationship that the FlowFile went to.")
)]
pub struct RouteOnAttribute {
    /// How the results of the tests select relationships.
    #[property("Routing Strategy", default = "Route to Property name")]
    strategy: Strategy,

    /// A test: one expression that gives true or false.
    #[property("Relationship name")]
    tests: Dynamic<Test>,

    #[state]
    passed: Vec<usize>,
}

#[derive(Choice, Clone, Copy, PartialEq)]
enum Strategy {
    /// Each test has a relationship of its own, and each that passes gets a copy.
    #[choice("Route to Property name")]
    ByName,
    /// To `matched` if every test passes.
    #[choice("Route to 'match' if all match")]
    All,
    /// To `matched` if at least one test passes.
    #[choice("Route to 'match' if any matches")]
    Any,
}

#[derive(Routes)]
pub enum Route {
    /// The tests passed. It exists unless each test has its own relationship.
    Matched,
    /// FlowFiles that go nowhere else.
    Unmatched,
    /// FlowFiles that pass the test of this name.
    #[route(dynamic)]
    Named(usize),
}

/// One expression that gives true or false.
pub struct Test(pub Expr);

impl PropertyType for Test {
    fn describe(spec: &mut PropertySpec) {
        Expr::<bool>::describe(spec);
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        let expression = Expr::from_text(name, text, loader)?;
        if !expression.template().is_boolean() {
            return Err(Problem::new("it must be one expression that gives true or false, as ${a:equals('b')} does"));
        }
        Ok(Self(expression))
    }
}

impl Transform for RouteOnAttribute {
    type Route = Route;

    fn routes(&self, routes: &mut RouteList<Route>) {
        if self.strategy == Strategy::ByName {
            routes.hide(Route::Matched);
            for (name, _) in self.tests.iter() {
                routes.add(name);
            }
        }
    }

    fn transform(&mut self, file: &mut FlowFile, cx: &mut Context) -> Result<Route> {
        self.passed.clear();
        for (index, (_, Test(test))) in self.tests.iter().enumerate() {
            if test.test(file)? {
                self.passed.push(index);
            }
        }
        let (name, route) = match (self.strategy, &self.passed[..]) {
            (Strategy::All, passed) if passed.len() == self.tests.len() => ("matched", Route::Matched),
            (Strategy::Any, [_, ..]) => ("matched", Route::Matched),
            (Strategy::ByName, &[first, ref others @ ..]) => {
                for &other in others {
                    let mut copy = cx.duplicate(file);
                    copy.set(ROUTE_ATTRIBUTE, &self.tests[other].0);
                    cx.transfer(copy, Route::Named(other));
                }
                (self.tests[first].0.as_str(), Route::Named(first))
            }
            _ => ("unmatched", Route::Unmatched),
        };
        file.set(ROUTE_ATTRIBUTE, name);
        Ok(route)
    }
}
