//! The derive for a property's allowed values.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::DeriveInput;

use crate::attributes::{Options, doc, variants};

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let (mut specs, mut values, mut dependents, mut builds) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, variant) in variants(input)?.enumerate() {
        let options = Options::read(&variant.attrs, "choice")?;
        let (ident, description, calls) = (&variant.ident, doc(&variant.attrs), options.calls());
        let value = options.title.unwrap_or_else(|| ident.to_string());
        specs.push(quote!(::millrace_api::ChoiceSpec::new(#value, #description) #calls));
        values.push(quote!(Self::#ident { .. } => #value));

        let groups: Vec<_> =
            variant.fields.iter().map(|syn::Field { ty, .. }| quote!(<#ty as ::millrace_api::Properties>)).collect();
        dependents.extend(
            groups.iter().map(|group| quote!(list.include(#group::describe, &|spec| spec.when(&[name, #value]));)),
        );
        let locals: Vec<_> = (0..groups.len()).map(|index| format_ident!("group{index}")).collect();
        builds.push(match groups.len() {
            0 => quote!(#index => Self::#ident,),
            _ => quote!(#index => { #(let #locals = #groups::load(loader);)* Self::#ident(#(#locals?),*) }),
        });
    }
    let chosen = quote!(<Self as ::millrace_api::Choice>::CHOICES);
    let build = |index| quote!(match #index { #(#builds)* _ => unreachable!("the index is one of the choices") });
    let usage = if dependents.is_empty() {
        let build = build(quote!(::millrace_api::ChoiceSpec::find(#chosen, text)?));
        quote! {
            impl ::millrace_api::Value for #name {
                const KIND: ::millrace_api::ValueKind = ::millrace_api::ValueKind::Choice(#chosen);

                fn parse(text: &str) -> ::std::result::Result<Self, ::millrace_api::Problem> {
                    Ok(#build)
                }
            }
        }
    } else {
        let build = build(quote!(loader.choice(name, #chosen)?));
        quote! {
            impl ::millrace_api::Field for #name {
                fn declare(spec: ::millrace_api::PropertySpec, list: &mut ::millrace_api::PropertyList) {
                    let name = spec.name;
                    list.add(::millrace_api::PropertySpec { kind: ::millrace_api::ValueKind::Choice(#chosen), ..spec.required() });
                    #(#dependents)*
                }

                fn load(loader: &mut ::millrace_api::Loader<'_>, name: &'static str) -> ::std::option::Option<Self> {
                    Some(#build)
                }
            }
        }
    };
    Ok(quote! {
        impl ::millrace_api::Choice for #name {
            const CHOICES: &'static [::millrace_api::ChoiceSpec] = &[#(#specs),*];

            fn as_str(&self) -> &'static str {
                match self { #(#values),* }
            }
        }

        #usage
    })
}
