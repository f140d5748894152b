//! Gives a panic or a failed allocation a message. By default both trap as `unreachable`.
//!
//! The error stays a `WebAssembly.RuntimeError`, which tells callers that the instance is unusable.

use std::alloc::{GlobalAlloc, Layout, System};

use js_sys::WebAssembly::RuntimeError;
use wasm_bindgen::prelude::*;

fn throw_runtime_error(message: &str) -> ! {
    wasm_bindgen::throw_val(RuntimeError::new(message).into())
}

/// Makes a panic throw a `RuntimeError` with its message. It runs when the module is instantiated.
#[wasm_bindgen(start, private)]
pub fn install_panic_hook() {
    std::panic::set_hook(Box::new(|panic| throw_runtime_error(&format!("Orgot {panic}"))));
}

/// Throws when an allocation fails, since stable Rust has no hook for that.
struct ReportingAllocator;

#[global_allocator]
static ALLOCATOR: ReportingAllocator = ReportingAllocator;

#[inline]
fn check_allocation(pointer: *mut u8) -> *mut u8 {
    if pointer.is_null() {
        throw_runtime_error("Orgot ran out of memory");
    }
    pointer
}

// SAFETY: each method passes its arguments to `System` and returns its result. A JavaScript
// exception ends the call as a trap does, and runs no Rust code on the way out.
#[expect(unsafe_code)]
unsafe impl GlobalAlloc for ReportingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        check_allocation(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        check_allocation(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        check_allocation(unsafe { System.realloc(pointer, layout, new_size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}
