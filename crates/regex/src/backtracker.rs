//! Runs patterns on PCRE2's just-in-time compiler.
//!
//! This calls the C library directly, because the `pcre2` crate cannot set a step limit and validates the text again
//! for every match, which makes finding all matches quadratic.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, c_int};
use std::ptr::{self, NonNull};

use pcre2_sys as sys;

use crate::groups::UNSET;
use crate::{Groups, MatchError};

/// The largest count that PCRE2 accepts in braces, and its longest look-behind.
pub(crate) const LARGEST_COUNT: u32 = 65_535;
/// Address space for the backtracking stack that each thread keeps. Only the pages in use take memory.
const USUAL_STACK: usize = 1 << 20;
/// The stack for a second attempt, which is freed afterwards.
const LARGEST_STACK: usize = 256 << 20;

/// The limits of one search.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// How often it may backtrack from any one starting position.
    pub steps: usize,
    /// The last offset at which a match may start.
    pub last_start: Option<usize>,
}

/// A compiled pattern.
pub(crate) struct Backtracker {
    code: NonNull<sys::pcre2_code_8>,
    /// Counts group 0.
    groups: u32,
    /// False where the system forbids executable memory, and PCRE2 interprets instead.
    native: bool,
}

// SAFETY: PCRE2 documents compiled code as read-only, and so shareable, once JIT compilation is done.
unsafe impl Send for Backtracker {}
// SAFETY: as above.
unsafe impl Sync for Backtracker {}

impl Backtracker {
    /// Compiles a pattern in PCRE2's syntax that has `group_count` capturing groups.
    pub(crate) fn new(pattern: &str, group_count: usize) -> Result<Self, String> {
        let (mut error, mut offset) = (0, 0);
        let options = sys::PCRE2_UTF | sys::PCRE2_DOTALL | sys::PCRE2_USE_OFFSET_LIMIT;
        // SAFETY: the pointer and length describe `pattern`. The context is freed once, and null means the defaults.
        let code = unsafe {
            let context = sys::pcre2_compile_context_create_8(ptr::null_mut());
            if !context.is_null() {
                sys::pcre2_set_max_varlookbehind_8(context, LARGEST_COUNT);
                sys::pcre2_set_parens_nest_limit_8(context, 500);
            }
            let code = sys::pcre2_compile_8(pattern.as_ptr(), pattern.len(), options, &mut error, &mut offset, context);
            sys::pcre2_compile_context_free_8(context);
            code
        };
        let code = NonNull::new(code).ok_or_else(|| describe(error))?;
        // SAFETY: `code` is valid and not yet shared.
        let native = unsafe { sys::pcre2_jit_compile_8(code.as_ptr(), sys::PCRE2_JIT_COMPLETE) } == 0;
        Ok(Self { code, groups: group_count as u32 + 1, native })
    }

    /// Finds the first match at or after `start`.
    pub(crate) fn search(
        &self,
        text: &str,
        start: usize,
        effort: Effort,
        groups: &mut Groups,
    ) -> Result<bool, MatchError> {
        thread_local!(static SCRATCH: RefCell<Option<Scratch>> = const { RefCell::new(None) });
        let outcome = SCRATCH.with_borrow_mut(|kept| match kept {
            Some(scratch) if scratch.groups >= self.groups => self.run(text, start, effort, scratch, groups),
            _ => self.run(text, start, effort, kept.insert(Scratch::new(self.groups, USUAL_STACK)?), groups),
        });
        match outcome {
            Err(MatchError::TooDeep) => {
                self.run(text, start, effort, &mut Scratch::new(self.groups, LARGEST_STACK)?, groups)
            }
            outcome => outcome,
        }
    }

    fn run(
        &self,
        text: &str,
        start: usize,
        effort: Effort,
        scratch: &mut Scratch,
        groups: &mut Groups,
    ) -> Result<bool, MatchError> {
        groups.clear();
        if !text.is_char_boundary(start) {
            return Ok(false);
        }
        // An empty `str` may dangle, and the JIT's vector loads read the aligned block around its pointer.
        let subject = if text.is_empty() { c"".as_ptr().cast() } else { text.as_ptr() };
        let matcher = if self.native { sys::pcre2_jit_match_8 } else { sys::pcre2_match_8 };
        // SAFETY: `text` is valid UTF-8 and `start` is a character boundary in it, as NO_UTF_CHECK requires. The
        // scratch is borrowed exclusively.
        let found = unsafe {
            sys::pcre2_set_match_limit_8(scratch.context, u32::try_from(effort.steps).unwrap_or(u32::MAX));
            sys::pcre2_set_offset_limit_8(scratch.context, effort.last_start.unwrap_or(UNSET));
            let (code, options) = (self.code.as_ptr(), sys::PCRE2_NO_UTF_CHECK);
            matcher(code, subject, text.len(), start, options, scratch.data, scratch.context)
        };
        match found {
            sys::PCRE2_ERROR_NOMATCH => Ok(false),
            sys::PCRE2_ERROR_MATCHLIMIT => Err(MatchError::TooManySteps),
            sys::PCRE2_ERROR_JIT_STACKLIMIT => Err(MatchError::TooDeep),
            ..=0 => Err(MatchError::Engine(describe(found))),
            set => {
                // SAFETY: a positive result counts the pairs that PCRE2 has written to the vector.
                let offsets = unsafe {
                    std::slice::from_raw_parts(sys::pcre2_get_ovector_pointer_8(scratch.data), set as usize * 2)
                };
                groups.offsets.extend_from_slice(offsets);
                Ok(true)
            }
        }
    }
}

impl Drop for Backtracker {
    fn drop(&mut self) {
        // SAFETY: the code came from `pcre2_compile_8` and is freed once.
        unsafe { sys::pcre2_code_free_8(self.code.as_ptr()) }
    }
}

/// The working memory of a search.
struct Scratch {
    groups: u32,
    data: *mut sys::pcre2_match_data_8,
    context: *mut sys::pcre2_match_context_8,
    stack: *mut sys::pcre2_jit_stack_8,
}

impl Scratch {
    fn new(groups: u32, stack_size: usize) -> Result<Self, MatchError> {
        // SAFETY: null contexts select the system allocator. A null stack, as on targets without a JIT, is allowed.
        unsafe {
            let scratch = Self {
                groups,
                data: sys::pcre2_match_data_create_8(groups, ptr::null_mut()),
                context: sys::pcre2_match_context_create_8(ptr::null_mut()),
                stack: sys::pcre2_jit_stack_create_8(32 << 10, stack_size, ptr::null_mut()),
            };
            if scratch.data.is_null() || scratch.context.is_null() {
                return Err(MatchError::Engine(describe(sys::PCRE2_ERROR_NOMEMORY)));
            }
            sys::pcre2_jit_stack_assign_8(scratch.context, None, scratch.stack.cast());
            sys::pcre2_set_heap_limit_8(scratch.context, (LARGEST_STACK >> 10) as u32);
            Ok(scratch)
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // SAFETY: each pointer is owned or null, and these functions accept null.
        unsafe {
            sys::pcre2_match_data_free_8(self.data);
            sys::pcre2_match_context_free_8(self.context);
            sys::pcre2_jit_stack_free_8(self.stack);
        }
    }
}

fn describe(error: c_int) -> String {
    let mut message = [0; 256];
    // SAFETY: the pointer and length describe `message`.
    unsafe { sys::pcre2_get_error_message_8(error, message.as_mut_ptr(), message.len()) };
    CStr::from_bytes_until_nul(&message).unwrap_or_default().to_string_lossy().into_owned()
}
