//! JSON as other languages write it.

use serde_json::Value;

/// Beyond this a float no longer holds every whole number.
const EXACT: f64 = (1u64 << 53) as f64;

/// Turns each `2.0` into `2`, since JSON has one kind of number. Returns whether there were any.
pub fn round_whole_numbers(value: &mut Value) -> bool {
    let round_all = |any, value: &mut Value| round_whole_numbers(value) | any;
    match value {
        Value::Array(items) => items.iter_mut().fold(false, round_all),
        Value::Object(fields) => fields.values_mut().fold(false, round_all),
        _ => {
            let float = value.as_f64().filter(|_| value.is_f64());
            let whole =
                float.filter(|it| it.fract() == 0.0 && it.is_sign_positive() && *it < EXACT);
            if let Some(whole) = whole {
                *value = (whole as u64).into();
            }
            whole.is_some()
        }
    }
}
