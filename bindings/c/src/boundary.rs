//! Reads and writes a caller's memory, and stops panics.
//!
//! Each `unsafe fn` here needs its pointer to be null, or good for the whole call for as many
//! items as it is said to hold. Nothing is written until a call has read all its input.

use std::cell::RefCell;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Code, Error, LATEST, Result};
use crate::scalars::{List, Queue};

/// A list of every cell of a vast terrain would otherwise use up the memory, which ends the process.
const MOST_REST_BYTES: usize = 1 << 28;

/// The items of the latest list that did not fit.
struct Rest {
    bytes: Vec<MaybeUninit<u8>>,
    /// Shared with the queue that they are still in, if there is one.
    is_fetched: Option<Arc<AtomicBool>>,
}

thread_local! {
    static REST: RefCell<Rest> = const { RefCell::new(Rest { bytes: Vec::new(), is_fetched: None }) };
}

/// WebAssembly cannot catch a panic: it traps, and leaves the heap in any state. A call that finds that
/// the one before it never returned does nothing.
#[cfg(target_family = "wasm")]
#[inline]
pub fn guard(call: impl FnOnce() -> Result) -> Code {
    use Ordering::SeqCst;
    static IS_IN_CALL: AtomicBool = AtomicBool::new(false);
    if IS_IN_CALL.swap(true, SeqCst) {
        return Code::Panic;
    }
    let code = call().map_or_else(keep, |()| Code::Ok);
    IS_IN_CALL.store(false, SeqCst);
    code
}

#[cfg(not(target_family = "wasm"))]
#[inline]
pub fn guard(call: impl FnOnce() -> Result) -> Code {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => Code::Ok,
        Ok(Err(error)) => keep(error),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            keep(Code::Panic.because(format_args!(
                "flush2d panicked: {}",
                text.unwrap_or_default()
            )))
        }
    }
}

#[cold]
fn keep(error: Box<Error>) -> Code {
    let code = error.code;
    // A thread that is ending has nowhere to keep it, and still gets the code.
    _ = LATEST.try_with(|latest| latest.replace(Some(error)));
    code
}

#[inline]
fn present<T>(pointer: *const T) -> Result<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| Code::BadPointer.because("a pointer is null"))
}

#[inline]
pub unsafe fn value<T: Copy>(pointer: *const T) -> Result<T> {
    Ok(unsafe { present(pointer)?.read_unaligned() })
}

#[inline]
pub unsafe fn optional<T: Copy>(pointer: *const T) -> Option<T> {
    (!pointer.is_null()).then(|| unsafe { pointer.read_unaligned() })
}

pub unsafe fn slice<'a, T>(pointer: *const T, count: u32) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    if !present(pointer)?.is_aligned() {
        return Err(Code::BadPointer.because("an array is not aligned"));
    }
    Ok(unsafe { std::slice::from_raw_parts(pointer, count as usize) })
}

pub unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a str> {
    let text = unsafe { CStr::from_ptr(present(pointer)?.as_ptr()) };
    text.to_str()
        .map_err(|_| Code::BadArgument.because("a string is not UTF-8"))
}

/// Where a result goes. It is checked before the call, so that a bad one changes nothing.
pub struct Output<T>(NonNull<T>);

impl<T> Output<T> {
    #[inline]
    pub unsafe fn new(pointer: *mut T) -> Result<Self> {
        present(pointer).map(Self)
    }

    #[inline]
    pub fn set(self, value: T) {
        unsafe { self.0.write_unaligned(value) }
    }
}

/// Where a list goes. What does not fit waits for `flush2d_list_rest`.
pub struct ListOutput<T> {
    items: *mut T,
    capacity: usize,
    count: Output<u32>,
}

impl<T> ListOutput<T> {
    pub unsafe fn new(items: *mut T, capacity: u32, count: *mut u32) -> Result<Self> {
        if capacity > 0 {
            present(items)?;
        }
        let count = unsafe { Output::new(count) }?;
        Ok(Self {
            items,
            capacity: capacity as usize,
            count,
        })
    }
}

impl ListOutput<u8> {
    /// As `snprintf` does, it ends whatever fits with a zero, which the count leaves out.
    pub fn fill_text(mut self, text: &str) -> Result {
        if let Some(room) = self.capacity.checked_sub(1) {
            self.capacity = room;
            unsafe { self.items.add(room.min(text.len())).write(0) };
        }
        self.fill(text.bytes())
    }
}

impl<T: Copy> List<T> for ListOutput<T> {
    #[inline]
    fn fill(self, items: impl IntoIterator<Item = impl Into<T>>) -> Result {
        let (mut items, mut count) = (items.into_iter().map(Into::into), 0);
        for (place, item) in (0..self.capacity).zip(items.by_ref()) {
            unsafe { self.items.add(place).write_unaligned(item) };
            count = place + 1;
        }
        REST.with_borrow_mut(
            |Rest {
                 bytes: rest,
                 is_fetched,
             }| {
                rest.clear();
                *is_fetched = None;
                for item in items {
                    if rest.len() >= MOST_REST_BYTES {
                        *rest = Vec::new();
                        return Err(Code::TooMany.because("the list is over 256 MiB: ask for less"));
                    }
                    rest.extend(unsafe {
                        std::slice::from_raw_parts(
                            ptr::from_ref::<T>(&item).cast::<MaybeUninit<u8>>(),
                            size_of::<T>(),
                        )
                    });
                    count += 1;
                }
                Ok(())
            },
        )?;
        self.count.set(
            count
                .try_into()
                .map_err(|_| Code::TooMany.because("the list is too long"))?,
        );
        Ok(())
    }

    fn take_from(self, queue: &mut Queue<T>) -> Result {
        let items = queue.waiting();
        let taken = self.capacity.min(items.len());
        self.fill(items.iter().copied())?;
        items.drain(..taken);
        if !items.is_empty() {
            queue.is_fetched = Some(Arc::default());
            REST.with_borrow_mut(|rest| rest.is_fetched.clone_from(&queue.is_fetched));
        }
        Ok(())
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn flush2d_list_rest(into: *mut MaybeUninit<u8>, bytes: usize) -> Code {
    guard(|| {
        REST.with_borrow(
            |Rest {
                 bytes: rest,
                 is_fetched,
             }| {
                if bytes != rest.len() {
                    return Err(Code::BadArgument
                        .because(format_args!("the rest of the list is {} bytes", rest.len())));
                }
                unsafe { present(into)?.as_ptr().copy_from(rest.as_ptr(), bytes) };
                if let Some(flag) = is_fetched {
                    flag.store(true, Ordering::Relaxed);
                }
                Ok(())
            },
        )
    })
}

/// Memory for a WebAssembly host to pass arguments in. A later call may move it. It is null after a trap.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn flush2d_scratch(bytes: usize) -> *mut u64 {
    thread_local!(static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) });
    let mut start = ptr::null_mut();
    guard(|| {
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.resize(bytes.div_ceil(8), 0);
            start = scratch.as_mut_ptr();
        });
        Ok(())
    });
    start
}
