//! The shapes that a field of a component can have.

use std::{fmt, ops::Deref};

use crate::{Loader, Problem, PropertyList, PropertySpec, Value};

/// A struct of properties. Derive it for a group that components share; a component has it too.
pub trait Properties: Sized {
    fn describe(list: &mut PropertyList);

    /// `None` means that the loader was told of a problem.
    fn load(loader: &mut Loader<'_>) -> Option<Self>;
}

/// What one property's text becomes. Most types implement [`Value`] instead.
pub trait PropertyType: Sized {
    fn describe(spec: &mut PropertySpec);

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem>;
}

impl<T: Value> PropertyType for T {
    fn describe(spec: &mut PropertySpec) {
        spec.kind = T::KIND;
    }

    fn from_text(_name: &str, text: &str, _loader: &Loader<'_>) -> Result<Self, Problem> {
        T::parse(text)
    }
}

/// The type of a `#[property]` field: `T` if it is required, `Option<T>`, [`Dynamic`], or a choice with dependents.
pub trait Field: Sized {
    fn declare(spec: PropertySpec, list: &mut PropertyList);

    /// `None` means that the loader was told of a problem.
    fn load(loader: &mut Loader<'_>, name: &'static str) -> Option<Self>;
}

impl<T: PropertyType> Field for T {
    fn declare(spec: PropertySpec, list: &mut PropertyList) {
        Option::<T>::declare(spec.required(), list);
    }

    fn load(loader: &mut Loader<'_>, name: &'static str) -> Option<Self> {
        let value = Option::<T>::load(loader, name)?;
        loader.require(name, value)
    }
}

impl<T: PropertyType> Field for Option<T> {
    fn declare(mut spec: PropertySpec, list: &mut PropertyList) {
        T::describe(&mut spec);
        list.add(spec);
    }

    fn load(loader: &mut Loader<'_>, name: &'static str) -> Option<Self> {
        loader.fixed(name, T::from_text)
    }
}

/// The properties that the user names, in the flow's order. The title in `#[property]` describes their names.
pub struct Dynamic<T>(Vec<(String, T)>);

impl<T> Deref for Dynamic<T> {
    type Target = [(String, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: PropertyType> Field for Dynamic<T> {
    fn declare(mut spec: PropertySpec, list: &mut PropertyList) {
        T::describe(&mut spec);
        list.dynamic = Some(spec);
    }

    fn load(loader: &mut Loader<'_>, _name: &'static str) -> Option<Self> {
        loader.dynamic(T::from_text).map(Self)
    }
}

/// A sensitive value. It cannot be displayed, and logs hide it.
pub struct Secret<T = String>(T);

impl<T> Secret<T> {
    pub fn expose(&self) -> &T {
        &self.0
    }
}

impl<T> fmt::Debug for Secret<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("********")
    }
}

impl<T: PropertyType> PropertyType for Secret<T> {
    fn describe(spec: &mut PropertySpec) {
        T::describe(spec);
        spec.sensitive = true;
    }

    fn from_text(name: &str, text: &str, loader: &Loader<'_>) -> Result<Self, Problem> {
        T::from_text(name, text, loader).map(Self)
    }
}
