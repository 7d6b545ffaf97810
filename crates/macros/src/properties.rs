//! The derives for structs of properties.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Field};

use crate::attributes::{Options, doc, has};

pub fn component(input: &DeriveInput) -> syn::Result<TokenStream> {
    let (name, properties) = (&input.ident, group(input)?);
    let options = Options::read(&input.attrs, "component")?;
    let title = options.title.clone().unwrap_or_else(|| name.to_string());
    let (description, calls) = (doc(&input.attrs), options.calls());
    Ok(quote! {
        #properties

        impl ::millrace_api::Component for #name {
            fn spec() -> ::millrace_api::Spec {
                ::millrace_api::Spec::new::<Self>(#title, #description) #calls
            }
        }
    })
}

pub fn group(input: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let Data::Struct(data) = &input.data else {
        return Err(syn::Error::new_spanned(name, "expected a struct"));
    };
    let (describe, load): (Vec<_>, Vec<_>) = data.fields.iter().map(field).collect::<syn::Result<_>>()?;
    let fields = data.fields.iter().map(|field| &field.ident);
    let locals: Vec<_> = (0..load.len()).map(|index| format_ident!("field{index}")).collect();
    // Every field is loaded before any `?`, so that all problems are reported together.
    Ok(quote! {
        impl ::millrace_api::Properties for #name {
            fn describe(list: &mut ::millrace_api::PropertyList) {
                #(#describe)*
            }

            fn load(loader: &mut ::millrace_api::Loader<'_>) -> ::std::option::Option<Self> {
                #(let #locals = #load;)*
                Some(Self { #(#fields: #locals?),* })
            }
        }
    })
}

/// The statement that describes a field, and the expression that loads it.
fn field(field: &Field) -> syn::Result<(TokenStream, TokenStream)> {
    let kind = &field.ty;
    if has(&field.attrs, "state") {
        return Ok((quote!(), quote!(Some(::std::default::Default::default()))));
    }
    if has(&field.attrs, "shared") {
        return Ok((quote!(), quote!(Some(loader.shared()))));
    }
    if has(&field.attrs, "annotation") {
        return Ok((quote!(), quote!(loader.annotation())));
    }
    let mut options = Options::read(&field.attrs, "property")?;
    if options.take_flag("flatten") {
        let (group, calls) = (quote!(<#kind as ::millrace_api::Properties>), options.calls());
        return Ok((quote!(list.include(#group::describe, &|spec| spec #calls);), quote!(#group::load(loader))));
    }
    let Some(title) = &options.title else {
        let expected =
            "expected `#[property(\"Name\")]`, `#[property(flatten)]`, `#[state]`, `#[shared]` or `#[annotation]`";
        return Err(syn::Error::new_spanned(field, expected));
    };
    let (description, calls) = (doc(&field.attrs), options.calls());
    let field = quote!(<#kind as ::millrace_api::Field>);
    Ok((
        quote!(#field::declare(::millrace_api::PropertySpec::new(#title, #description) #calls, list);),
        quote!(#field::load(loader, #title)),
    ))
}
