//! Derives that turn a component's declaration into its specification and its constructor.
//!
//! They hold no logic. Each option in an attribute becomes a call of the builder method with that name, so the
//! compiler checks options and `millrace-api` documents them.

mod attributes;
mod choice;
mod properties;
mod routes;

use proc_macro::TokenStream;
use syn::DeriveInput;

fn expand(input: TokenStream, derive: fn(&DeriveInput) -> syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    syn::parse(input).and_then(|input| derive(&input)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares a processor or service. The options of `#[component]` are the methods of `Spec`.
#[proc_macro_derive(Component, attributes(component, property, state, shared, annotation))]
pub fn component(input: TokenStream) -> TokenStream {
    expand(input, properties::component)
}

/// Declares a group of properties. The options of `#[property]` are the methods of `PropertySpec`.
#[proc_macro_derive(Properties, attributes(property, state, shared, annotation))]
pub fn properties(input: TokenStream) -> TokenStream {
    expand(input, properties::group)
}

/// Declares a property's allowed values. A variant may carry the groups of properties that depend on it.
#[proc_macro_derive(Choice, attributes(choice))]
pub fn choice(input: TokenStream) -> TokenStream {
    expand(input, choice::derive)
}

/// Declares relationships. The options of `#[route]` are the methods of `RouteSpec`.
#[proc_macro_derive(Routes, attributes(route))]
pub fn routes(input: TokenStream) -> TokenStream {
    expand(input, routes::derive)
}
