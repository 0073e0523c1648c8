//! Damage chosen by the fuzzer, for formats in which random bytes seldom get past the first check.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use serde_json::Value;

/// Overwrites, inserts or removes a few bytes.
pub fn edit_bytes(bytes: &mut Vec<u8>, choices: &mut Unstructured) -> Result<()> {
    for _ in 0..choices.int_in_range(1..=4)? {
        let start = choices.int_in_range(0..=bytes.len())?;
        let end = bytes.len().min(start + choices.int_in_range(0..=3)?);
        let length = choices.int_in_range(0..=5)?.min(choices.len());
        bytes.splice(start..end, choices.bytes(length)?.iter().copied());
    }
    Ok(())
}

/// Changes a few of the values in a document, leaving it well formed.
pub fn edit_json(document: &mut Value, choices: &mut Unstructured) -> Result<()> {
    for _ in 0..choices.int_in_range(0..=8)? {
        let mut pointers = Vec::new();
        gather(document, String::new(), &mut pointers);
        let value = document
            .pointer_mut(choices.choose(&pointers)?)
            .expect("just listed");
        match value {
            Value::Bool(on) => *on = !*on,
            Value::Number(old) => *value = number(old.as_i64().unwrap_or(0), choices)?.into(),
            Value::String(text) => {
                let mut bytes = text.clone().into_bytes();
                edit_bytes(&mut bytes, choices)?;
                *text = String::from_utf8_lossy(&bytes).into_owned();
            }
            Value::Array(items) if !items.is_empty() => {
                let index = choices.choose_index(items.len())?;
                if choices.arbitrary()? {
                    items.push(items[index].clone());
                } else {
                    items.remove(index);
                }
            }
            Value::Object(members) if !members.is_empty() => {
                let index = choices.choose_index(members.len())?;
                let key = members.keys().nth(index).cloned().expect("in range");
                members.remove(&key);
            }
            _ => *value = number(0, choices)?.into(),
        }
    }
    Ok(())
}

/// Mostly the values at which sums overflow and ranges end.
fn number(old: i64, choices: &mut Unstructured) -> Result<i64> {
    let near = choices.int_in_range(-2..=2)?;
    Ok(match choices.int_in_range(0..=4)? {
        0 => near,
        1 => old.wrapping_add(near),
        2 => (1 << choices.int_in_range(0..=32)?) + near,
        3 => -(1 << choices.int_in_range(0..=32)?) + near,
        _ => choices.arbitrary::<i32>()?.into(),
    })
}

fn gather(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        gather(item, format!("{pointer}/{index}"), pointers);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        let key = key.replace('~', "~0").replace('/', "~1");
        gather(member, format!("{pointer}/{key}"), pointers);
    }
    pointers.push(pointer);
}
