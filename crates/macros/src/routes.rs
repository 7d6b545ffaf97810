//! The derive for relationships.

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::attributes::{Options, doc, variants};

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let (mut specs, mut indexes, mut dynamic) = (Vec::new(), Vec::new(), quote!(None));
    let mut constructed = Vec::new();
    for variant in variants(input)? {
        let mut options = Options::read(&variant.attrs, "route")?;
        let (ident, description) = (&variant.ident, doc(&variant.attrs));
        if options.take_flag("dynamic") {
            dynamic = quote!(Some(#description));
            indexes.push(quote!(Self::#ident(index) => Self::FIXED.len() + index));
            continue;
        }
        constructed.push(quote!(let _ = #name::#ident;));
        let (index, calls) = (specs.len(), options.calls());
        let title = options.title.unwrap_or_else(|| ident.to_string().to_lowercase());
        specs.push(quote!(::millrace_api::RouteSpec::new(#title, #description) #calls));
        indexes.push(quote!(Self::#ident => #index));
    }
    Ok(quote! {
        // Only the engine sends to `failure`, which must not make its variant dead code.
        const _: () = { #(#constructed)* };

        impl ::millrace_api::Routes for #name {
            const FIXED: &'static [::millrace_api::RouteSpec] = &[#(#specs),*];
            const DYNAMIC: ::std::option::Option<&'static str> = #dynamic;

            #[inline]
            fn index(&self) -> usize {
                match *self { #(#indexes),* }
            }
        }
    })
}
