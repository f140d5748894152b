//! The machine's stacks of numbers and booleans. Popping an empty stack is not an error, and
//! pushing onto a full one drops its oldest entry.

/// The most entries on either stack.
const STACK_DEPTH: usize = 101;
/// A power of two, so that a mask replaces the bounds check.
pub(super) const STACK_CAPACITY: usize = 128;

/// An empty stack reads as 0, so the top number always exists and can stay in a register.
pub(super) struct NumberStack<'a> {
    pub(super) top: i32,
    /// The numbers below `top`, from index 1. Index 0 holds the 0 that an empty stack gives.
    rest: &'a mut [i32; STACK_CAPACITY],
    rest_len: usize,
}

impl<'a> NumberStack<'a> {
    /// An empty stack in `storage`, whose first element must be 0.
    #[inline(always)]
    pub(super) fn new(storage: &'a mut [i32; STACK_CAPACITY]) -> Self {
        Self { top: 0, rest: storage, rest_len: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, number: i32) {
        self.rest_len += 1;
        self.rest[self.rest_len % STACK_CAPACITY] = std::mem::replace(&mut self.top, number);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> i32 {
        let number = std::mem::replace(&mut self.top, self.rest[self.rest_len % STACK_CAPACITY]);
        self.rest_len = self.rest_len.saturating_sub(1);
        number
    }

    /// Pops two numbers, and returns them in the order in which they were pushed.
    #[inline(always)]
    pub(super) fn pop_two(&mut self) -> (i32, i32) {
        let top = self.pop();
        (self.pop(), top)
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.top, self.rest_len) = (0, 0);
    }

    /// Whether `push_count` more numbers fit within [`STACK_DEPTH`].
    #[inline(always)]
    pub(super) fn has_capacity_for(&self, push_count: usize) -> bool {
        self.rest_len < STACK_DEPTH - push_count
    }

    /// Drops the oldest numbers until `push_count` more fit.
    #[inline(always)]
    pub(super) fn evict_oldest_to_fit(&mut self, push_count: usize) {
        self.rest_len = drop_oldest_numbers(self.rest, self.rest_len, push_count);
    }
}

/// Returns the new length of `rest`. This is not a method, because a call that borrows the stack
/// would force `top` and `rest_len` out of registers.
#[cold]
#[inline(never)]
fn drop_oldest_numbers(rest: &mut [i32; STACK_CAPACITY], len: usize, push_count: usize) -> usize {
    let kept_count = len.min(STACK_DEPTH - 1 - push_count);
    rest.copy_within(1 + len - kept_count..=len, 1);
    kept_count
}

/// One bit for each boolean, with the top in bit 0. A set bit is false, so that an empty stack
/// reads as true.
#[derive(Default)]
pub(super) struct BooleanStack {
    false_bits: u128,
}

impl BooleanStack {
    #[inline(always)]
    pub(super) fn push(&mut self, value: bool) {
        self.false_bits = (self.false_bits << 1 | u128::from(!value)) & ((1 << STACK_DEPTH) - 1);
    }

    #[inline(always)]
    pub(super) fn peek_top(&self) -> bool {
        self.false_bits & 1 == 0
    }

    #[inline(always)]
    pub(super) fn peek_second(&self) -> bool {
        self.false_bits & 2 == 0
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> bool {
        let top = self.peek_top();
        self.false_bits >>= 1;
        top
    }

    #[inline(always)]
    pub(super) fn negate_top(&mut self) {
        self.false_bits ^= 1;
    }

    #[inline(always)]
    pub(super) fn is_all_true(&self) -> bool {
        self.false_bits == 0
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.false_bits = 0;
    }
}
