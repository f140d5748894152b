//! The instructions that the machine runs. Each stands for one token, or for a common sequence of
//! tokens.

use wide::u16x8;

use super::arithmetic::MAX_STORED_VALUE;
use super::memory::Memory;
use super::opcodes::Opcode;
use super::variables::{Address, NO_ADDRESS};

/// A comparison of a cell with another cell or a constant. It passes if the difference between the
/// two `addresses` lies from `low` to `low + span`, in wrapping arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RangeTest {
    /// The left and right operands. The right is [`NO_ADDRESS`] for a constant.
    pub(super) addresses: [Address; 2],
    low: i32,
    span: u32,
}

impl RangeTest {
    /// The test `*a b opcode`, or `None` if `opcode` is not a simple comparison.
    pub(super) fn new(a: Address, opcode: Opcode, b: Operand) -> Option<Self> {
        let number = i32::from(b.number);
        let (low, high) = match opcode {
            Opcode::Equal => (number, number),
            Opcode::Unequal => (number + 1, number - 1),
            Opcode::Less => (i32::MIN, number - 1),
            Opcode::AtMost => (i32::MIN, number),
            Opcode::AtLeast => (number, i32::MAX),
            Opcode::Greater => (number + 1, i32::MAX),
            _ => return None,
        };
        Some(Self { addresses: [a, b.address], low, span: high.wrapping_sub(low) as u32 })
    }

    #[inline(always)]
    pub(super) fn passes(&self, memory: &Memory) -> bool {
        let [a, b] = self.addresses.map(|address| i32::from(memory.get(address)));
        (a - b).wrapping_sub(self.low) as u32 <= self.span
    }
}

/// Up to eight tests of a cell against a constant, which are evaluated in one SIMD vector before
/// the first instruction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TestBatch {
    addresses: [Address; 8],
    lows: [u16; 8],
    spans: [u16; 8],
    len: usize,
}

impl TestBatch {
    /// The most batches in one program, since an index must fit a byte.
    pub(super) const MAX_PER_PROGRAM: usize = 256;

    pub(super) fn count_free_lanes(&self) -> usize {
        self.addresses.len() - self.len
    }

    /// Adds `test`, which must compare with a constant, and returns the bit of its lane.
    pub(super) fn push_constant_test(&mut self, test: RangeTest) -> u8 {
        let [low, high] = [test.low, test.low.wrapping_add_unsigned(test.span)]
            .map(|bound| bound.clamp(i16::MIN.into(), i16::MAX.into()) as u16);
        let ([address, _], lane) = (test.addresses, self.len);
        (self.addresses[lane], self.lows[lane], self.spans[lane]) =
            (address, low, high.wrapping_sub(low));
        self.len += 1;
        1 << lane
    }

    /// A bit for each lane whose test fails.
    #[inline(always)]
    pub(super) fn find_failing_lanes(&self, memory: &Memory) -> u8 {
        let values = u16x8::from(self.addresses.map(|address| memory.get(address) as u16));
        (values - u16x8::from(self.lows)).simd_gt(u16x8::from(self.spans)).to_bitmask() as u8
    }
}

/// A cell's value or a constant, evaluated without a branch as the sum of both. The unused one is
/// [`NO_ADDRESS`] or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Operand {
    address: Address,
    pub(super) number: i16,
}

impl Operand {
    /// The value that `instruction` pushes, if it is a read or a constant in the range of a cell.
    pub(super) fn from_instruction(instruction: Instruction) -> Option<Self> {
        match instruction {
            Instruction::Push(number) if number.abs() <= MAX_STORED_VALUE => {
                Some(Self { address: NO_ADDRESS, number: number as i16 })
            }
            Instruction::Read(address) => Some(Self { address, number: 0 }),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(self, memory: &Memory) -> i32 {
        i32::from(memory.get(self.address)) + i32::from(self.number)
    }
}

/// How a gene's body finds whether the gene's conditions hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ConditionSource {
    /// They hold if every boolean on the stack is true.
    BooleanStack,
    /// Every condition is a [`RangeTest`], and has no instruction. Some are the `lanes` of a
    /// [`TestBatch`], and any others are in the program's `unbatched_tests`.
    Gate { batch: u8, lanes: u8, has_unbatched_tests: bool },
    /// The gene has no conditions.
    Always,
    /// The same result as for the previous body, as for `else` after `start`.
    PreviousBody,
}

/// Dispatch costs more than most instructions do, so the most common operations have their own
/// variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Instruction {
    /// Pushes a constant.
    Push(i32),
    /// Pushes a cell's value.
    Read(Address),
    /// Pushes the result of a comparison onto the boolean stack.
    Test(RangeTest),
    /// `value address store`, where the address is a constant.
    Set(Address, Operand),
    /// `address store`, where the address is a constant and the value is on the stack.
    StoreIn(Address),
    /// Clears the boolean stack.
    Cond,
    /// Skips the next `length` instructions unless the gene's conditions evaluate to `runs_when`,
    /// which is true for `start` and false for `else`.
    Body {
        runs_when: bool,
        gene: u16,
        length: u16,
        condition: ConditionSource,
    },
    Add(Operand),
    Sub(Operand),
    Mult(Operand),
    Div(Operand),
    Mod(Operand),
    /// A binary operator whose second argument is the operand. The five variants above are its
    /// common cases.
    BinaryWithOperand(Opcode, Operand),
    /// A binary operator on the top two numbers.
    Binary(Opcode),
    /// A unary operator on the top number.
    Unary(Opcode),
    /// A store whose address and value are on the stack.
    Store(Opcode),
    /// A store such as `inc`, whose address is on the stack.
    UnaryStore(Opcode),
    /// `*`, or a stack, comparison or logic operator.
    Other(Opcode),
}

impl Instruction {
    /// The highest result of [`Self::count_max_pushes`].
    pub(super) const MAX_PUSHES: usize = 2;

    /// The most that the number stack would grow if the instruction's tokens ran one by one.
    /// Combining tokens must not change which numbers a full stack drops.
    pub(super) fn count_max_pushes(self) -> usize {
        use Instruction::*;
        match self {
            Test(_) | Set(..) | Body { condition: ConditionSource::Gate { .. }, .. } => 2,
            Push(_) | Read(_) | StoreIn(_) | Other(Opcode::Dup | Opcode::Over) => 1,
            _ => self.operand().is_some().into(),
        }
    }

    fn operand(self) -> Option<Operand> {
        use Instruction::*;
        match self {
            Add(b) | Sub(b) | Mult(b) | Div(b) | Mod(b) | BinaryWithOperand(_, b) | Set(_, b) => {
                Some(b)
            }
            _ => None,
        }
    }

    /// The constant addresses that it reads, padded with [`NO_ADDRESS`].
    pub(super) fn get_read_addresses(self) -> [Address; 2] {
        match self {
            Self::Test(test) => test.addresses,
            Self::Read(address) => [address, NO_ADDRESS],
            _ => [self.operand().map_or(NO_ADDRESS, |operand| operand.address), NO_ADDRESS],
        }
    }
}
