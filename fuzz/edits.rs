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
        let index = choices.choose_index(count(document))?;
        let value = nth(document, index);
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

/// How many values a document holds, itself included.
fn count(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(members) => members.values().map(count).sum(),
        _ => 0,
    }
}

/// One of the values that [`count`] counts, parents before their children.
fn nth(value: &mut Value, index: usize) -> &mut Value {
    let Some(mut index) = index.checked_sub(1) else {
        return value;
    };
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    for child in children {
        match index.checked_sub(count(child)) {
            Some(rest) => index = rest,
            None => return nth(child, index),
        }
    }
    unreachable!("the index is below the count")
}
