//! Reading the bundled files into structs. A derived parser for so many fields would be a twentieth of
//! the web client's code.

use std::collections::HashMap;

use alkkagi_rules::phrase::Phrase;
use serde_json::Value;

pub trait Bundled: Sized {
    /// `None` if the value has another shape.
    fn read(value: &Value) -> Option<Self>;
}

pub fn parse<T: Bundled>(json: &str) -> T {
    let value = serde_json::from_slice(json.as_bytes()).ok();
    value.as_ref().and_then(T::read).expect("the bundled files are JSON")
}

#[inline(never)]
pub fn field<T: Bundled>(value: &Value, name: &str) -> T {
    T::read(&value[name]).unwrap_or_else(|| panic!("the bundled files lack {name}"))
}

impl Bundled for String {
    fn read(value: &Value) -> Option<Self> {
        value.as_str().map(str::to_owned)
    }
}

impl Bundled for Phrase {
    fn read(value: &Value) -> Option<Self> {
        String::read(value).map(Self)
    }
}

impl<T: Bundled> Bundled for Vec<T> {
    fn read(value: &Value) -> Option<Self> {
        value.as_array()?.iter().map(T::read).collect()
    }
}

impl<T: Bundled> Bundled for HashMap<String, T> {
    fn read(value: &Value) -> Option<Self> {
        value.as_object()?.iter().map(|(key, it)| Some((key.clone(), T::read(it)?))).collect()
    }
}

/// Declares structs whose fields are read by their names.
macro_rules! bundled {
    ($($(#[$about:meta])* pub struct $name:ident {
        $($(#[$note:meta])* pub $field:ident: $type:ty,)*
    })*) => {$(
        $(#[$about])*
        pub struct $name {
            $($(#[$note])* pub $field: $type,)*
        }

        impl $crate::strings::bundled::Bundled for $name {
            fn read(value: &serde_json::Value) -> Option<Self> {
                Some(Self { $($field: $crate::strings::bundled::field(value, stringify!($field)),)* })
            }
        }
    )*};
}
pub(super) use bundled;
