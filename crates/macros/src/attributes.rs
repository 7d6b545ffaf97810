//! Reads `#[name("Title", flag, key = value, list(a, b = c))]` and doc comments.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Expr, ExprLit, Lit, Token, Variant, punctuated::Punctuated};

#[derive(Default)]
pub struct Options {
    pub title: Option<String>,
    /// Each option's name, and the builder call that it stands for.
    calls: Vec<(String, TokenStream)>,
}

impl Options {
    pub fn read(attributes: &[Attribute], name: &str) -> syn::Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
            for option in attribute.parse_args_with(Punctuated::<Expr, Token![,]>::parse_terminated)? {
                options.add(&option)?;
            }
        }
        Ok(options)
    }

    fn add(&mut self, option: &Expr) -> syn::Result<()> {
        let (method, arguments) = match option {
            Expr::Lit(ExprLit { lit: Lit::Str(title), .. }) => {
                self.title = Some(title.value());
                return Ok(());
            }
            Expr::Path(_) => (option, quote!()),
            Expr::Assign(syn::ExprAssign { left, right, .. }) => (&**left, quote!(#right)),
            Expr::Call(call) => {
                let items = call.args.iter().map(|item| match item {
                    Expr::Assign(syn::ExprAssign { left, right, .. }) => quote!((#left, #right)),
                    item => quote!(#item),
                });
                (&*call.func, quote!(&[#(#items),*]))
            }
            _ => return Err(syn::Error::new_spanned(option, "expected `flag`, `key = value` or `list(..)`")),
        };
        self.calls.push((quote!(#method).to_string(), quote!(.#method(#arguments))));
        Ok(())
    }

    /// Removes a flag that the derive itself acts on, and says whether it was there.
    pub fn take_flag(&mut self, flag: &str) -> bool {
        self.calls.extract_if(.., |(name, _)| name == flag).count() > 0
    }

    pub fn calls(&self) -> TokenStream {
        self.calls.iter().map(|(_, call)| call.clone()).collect()
    }
}

/// The doc comment, with each paragraph on one line.
pub fn doc(attributes: &[Attribute]) -> String {
    let lines =
        attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(|attribute| match &attribute
            .meta
            .require_name_value()
            .ok()?
            .value
        {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        });
    let lines: Vec<String> = lines.collect();
    lines.split(String::is_empty).map(|paragraph| paragraph.join(" ")).collect::<Vec<_>>().join("\n\n")
}

pub fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

pub fn variants(input: &DeriveInput) -> syn::Result<impl Iterator<Item = &Variant>> {
    match &input.data {
        Data::Enum(data) => Ok(data.variants.iter()),
        _ => Err(syn::Error::new_spanned(&input.ident, "expected an enum")),
    }
}
