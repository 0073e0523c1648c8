//! Compares a result with an `expect`.

use serde_json::Value;

/// The first place at which they differ. Objects match by the keys expected; lists item by item and
/// in length.
pub fn mismatch(expected: &Value, found: &Value, path: &str) -> Option<String> {
    match (expected, found) {
        (Value::Object(expected), Value::Object(entries)) => {
            expected.iter().find_map(|(key, expected)| {
                let path = if path.is_empty() {
                    key.clone()
                } else {
                    format!("{path}.{key}")
                };
                match entries.get(key) {
                    Some(found) => mismatch(expected, found, &path),
                    None => Some(format!(
                        "expected {path} to be {expected}, but there is none in {found}"
                    )),
                }
            })
        }
        (Value::Array(wanted), Value::Array(items))
            if wanted.len() == items.len() && wanted.iter().any(Value::is_object) =>
        {
            let mut pairs = wanted.iter().zip(items).enumerate();
            pairs.find_map(|(place, (expected, found))| {
                mismatch(expected, found, &format!("{path}[{place}]"))
            })
        }
        _ if expected == found => None,
        _ => Some(format!(
            "expected {path} to be {expected}, but it is {found}"
        )),
    }
}
