//! Small types to which the generator gives each language's own form. Any bits are a valid value.

use std::fmt::Display;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Code, Error, Result};

/// Layer bits.
pub type Layers = u32;
/// Layer bits that a caller may leave out, for every layer.
pub type Mask = u32;
/// A place in a list, from 0. Lua counts from 1.
pub type Index = u32;

/// A `bool` in a struct.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Flag(u32);

impl Flag {
    pub fn get(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Flag {
    fn from(is_set: bool) -> Self {
        Self(is_set.into())
    }
}

/// One of an enum's values, if the caller is right.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Enum<T>(u32, PhantomData<T>);

impl<T: TryFrom<u32, Error = Box<Error>>> Enum<T> {
    pub fn get(self) -> Result<T> {
        self.0.try_into()
    }
}

impl<T: Into<u32>> From<T> for Enum<T> {
    fn from(value: T) -> Self {
        Self(value.into(), PhantomData)
    }
}

/// A set of sides: a bit for each of `Side::ALL`.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Sides(u32);

impl Sides {
    #[inline]
    pub fn of(has: impl Fn(flush2d::Side) -> bool) -> Self {
        Self(
            (0..4)
                .map(|bit| u32::from(has(flush2d::Side::ALL[bit])) << bit)
                .sum(),
        )
    }

    #[inline]
    pub fn fold<T>(self, start: T, add: impl FnMut(T, flush2d::Side) -> T) -> Result<T> {
        match self.0 {
            0 => Ok(start),
            16.. => Err(Code::BadArgument.because(format_args!("{} is no set of sides", self.0))),
            bits => Ok((0..4)
                .filter(|bit| bits >> bit & 1 == 1)
                .map(|bit| flush2d::Side::ALL[bit])
                .fold(start, add)),
        }
    }
}

/// A body's handle, or 0 for none.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct BodyId(u64);

/// A handle that may be none.
pub type MaybeBodyId = BodyId;

impl BodyId {
    #[inline]
    pub fn get(self) -> Result<flush2d::BodyId> {
        self.if_valid().ok_or_else(move || {
            Code::StaleBody.because(format_args!("{} is no body's handle", self.0))
        })
    }

    #[inline]
    pub fn if_valid(self) -> Option<flush2d::BodyId> {
        flush2d::BodyId::from_bits(self.0)
    }

    #[inline]
    pub fn if_any(self) -> Result<Option<flush2d::BodyId>> {
        (self.0 != 0).then(|| self.get()).transpose()
    }
}

impl From<flush2d::BodyId> for BodyId {
    #[inline]
    fn from(id: flush2d::BodyId) -> Self {
        Self(id.to_bits())
    }
}

/// A polygon's corners, as pairs of x and y.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Corners {
    count: u32,
    at: [[i32; 2]; flush2d::Shape::MOST_CORNERS],
}

impl Corners {
    /// Only the library's own shapes and pieces come here, and they fit.
    pub fn new(points: &[flush2d::Point]) -> Self {
        let mut corners = Self::default();
        for (corner, &point) in corners.at.iter_mut().zip(points) {
            *corner = point.into();
            corners.count += 1;
        }
        corners
    }

    pub fn get(&self) -> Result<&[[i32; 2]]> {
        Ok(self
            .at
            .get(..self.count as usize)
            .ok_or(flush2d::Error::TooManyCorners)?)
    }
}

/// A list of strings, which crosses as text with a line feed after each.
pub struct Lines(String);

impl<T: Display> FromIterator<T> for Lines {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(
            items
                .into_iter()
                .map(|item| item.to_string().replace('\n', " ") + "\n")
                .collect(),
        )
    }
}

impl Lines {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Takes the items of a list that a call returns.
pub trait List<T> {
    fn fill(self, items: impl IntoIterator<Item = impl Into<T>>) -> Result;

    /// For items that cannot be asked for twice. It removes only those that the caller gets.
    fn take_from(self, queue: &mut Queue<T>) -> Result;
}

/// Items that wait for a caller to have room.
#[derive(Clone)]
pub struct Queue<T> {
    items: Vec<T>,
    /// Set by `flush2d_list_rest` when it has handed them over, since it has no other way back here.
    pub is_fetched: Option<Arc<AtomicBool>>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            is_fetched: None,
        }
    }
}

impl<T> Queue<T> {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
            || self
                .is_fetched
                .as_ref()
                .is_some_and(|flag| flag.load(Relaxed))
    }

    pub fn waiting(&mut self) -> &mut Vec<T> {
        if self.is_empty() {
            self.items.clear();
        }
        self.is_fetched = None;
        &mut self.items
    }
}

/// C fills what an initializer leaves out with zeros, so a zero that is no default must be shown to be meant.
#[inline]
pub fn meant(value: u32, from_default: u32, name: &str) -> Result<u32> {
    if value == 0 && from_default == 0 {
        return Err(Code::BadArgument.because(format_args!(
            "{name} is 0, which is not its default: start the struct from its FLUSH2D_..._DEFAULT macro"
        )));
    }
    Ok(value)
}
