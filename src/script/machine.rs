//! The interpreter. One machine runs every script in turn, and allocates only when tracing.

pub(crate) use super::arithmetic::{FULL_TURN, MAX_STORED_VALUE};
use super::arithmetic::{apply_binary, apply_unary, is_within_percent, wrap_to_cell_range};
use super::instructions::{ConditionSource, Instruction, Operand, TestBatch};
use super::memory::Memory;
use super::opcodes::Opcode;
use super::program::Program;
use super::stacks::{BooleanStack, NumberStack, STACK_CAPACITY};
use super::variables::{Address, wrap_address};
use crate::base::random::RandomStream;

/// A record of what a script did, for the inspector.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExecutionTrace(pub Vec<GeneExecution>);

/// One body that ran.
#[derive(Clone, Debug)]
pub(crate) struct GeneExecution {
    /// The gene's index, from 0.
    pub(crate) gene: u16,
    /// Whether it was the body after `else`.
    pub(crate) is_else: bool,
    /// The address and value of each store, in order.
    pub(crate) stores: Vec<(Address, i16)>,
}

impl ExecutionTrace {
    /// The gene bodies that ran, in order.
    pub(crate) fn executions(&self) -> &[GeneExecution] {
        &self.0
    }

    #[cold]
    fn record_body(&mut self, gene: u16, is_else: bool) {
        self.0.push(GeneExecution { gene, is_else, stores: Vec::new() });
    }

    #[cold]
    fn record_store(&mut self, address: Address, value: i16) {
        self.0.last_mut().expect("only bodies store").stores.push((address, value));
    }
}

/// The memory and stacks on which programs run.
pub(crate) struct Machine {
    /// The caller fills it before a run, and drains it afterwards.
    pub(crate) memory: Memory,
    number_storage: [i32; STACK_CAPACITY],
    booleans: BooleanStack,
    /// For each of the program's batches, a bit for each test that fails.
    batch_failures: [u8; TestBatch::MAX_PER_PROGRAM],
    /// Whether the current gene's conditions hold.
    conditions_hold: bool,
    /// The x and y of the script's owner, for `angle` and `dist`.
    pub(crate) position: [i32; 2],
    /// If present, each run appends to it.
    pub(crate) trace: Option<ExecutionTrace>,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            memory: Memory::default(),
            number_storage: [0; _],
            booleans: BooleanStack::default(),
            batch_failures: [0; _],
            conditions_hold: true,
            position: [0, 0],
            trace: None,
        }
    }
}

impl Machine {
    /// A machine that records an [`ExecutionTrace`].
    pub(crate) fn with_trace() -> Self {
        Self { trace: Some(ExecutionTrace::default()), ..Self::default() }
    }

    /// Runs `program` once on the current memory.
    #[inline(never)]
    pub(crate) fn run(&mut self, program: &Program, random: &mut RandomStream) {
        let Self {
            memory,
            number_storage,
            booleans,
            batch_failures,
            conditions_hold,
            position,
            trace,
        } = self;
        let mut numbers = NumberStack::new(number_storage);
        let mut instructions = program.instructions.iter();
        booleans.clear();
        for (failing_lanes, batch) in batch_failures.iter_mut().zip(&program.batches) {
            *failing_lanes = batch.find_failing_lanes(memory);
        }
        while let Some(instruction) = instructions.next() {
            let mut store = |memory: &mut Memory, address, value| {
                memory.store(address, value);
                if let Some(trace) = trace {
                    trace.record_store(address, value);
                }
            };
            let top = numbers.top;
            let apply_to_top =
                |opcode, b: Operand| apply_binary(opcode, top, b.evaluate(memory), position);
            match *instruction {
                Instruction::Push(number) => numbers.push(number),
                Instruction::Read(address) => numbers.push(memory.get(address).into()),
                Instruction::Test(ref test) => booleans.push(test.passes(memory)),
                Instruction::Cond => booleans.clear(),
                Instruction::Body { gene, length, runs_when, condition } => {
                    *conditions_hold = match condition {
                        ConditionSource::Gate { batch, lanes, has_unbatched_tests } => {
                            let pass_unbatched_tests = || {
                                program.unbatched_tests[usize::from(gene)]
                                    .iter()
                                    .all(|test| test.passes(memory))
                            };
                            batch_failures[usize::from(batch)] & lanes == 0
                                && (!has_unbatched_tests || pass_unbatched_tests())
                        }
                        ConditionSource::BooleanStack => booleans.is_all_true(),
                        ConditionSource::Always => true,
                        ConditionSource::PreviousBody => *conditions_hold,
                    };
                    booleans.clear();
                    if *conditions_hold != runs_when {
                        instructions = instructions.as_slice()[length.into()..].iter();
                    } else if let Some(trace) = trace {
                        trace.record_body(gene, !runs_when);
                    }
                }
                Instruction::Set(address, value) if booleans.peek_top() => {
                    store(memory, address, value.evaluate(memory) as i16)
                }
                Instruction::StoreIn(address) if booleans.peek_top() => {
                    store(memory, address, wrap_to_cell_range(numbers.pop()))
                }
                // A store is skipped if the top boolean is false, and leaves its operands on the
                // stack.
                Instruction::Set(address, value) => {
                    numbers.push(value.evaluate(memory));
                    numbers.push(address.into());
                }
                Instruction::StoreIn(address) => numbers.push(address.into()),
                Instruction::Store(opcode) | Instruction::UnaryStore(opcode) => {
                    let raw_address = if booleans.peek_top() { numbers.pop() } else { 0 };
                    if raw_address != 0 {
                        let address = wrap_address(raw_address);
                        let old_value = memory.get(address).into();
                        let new_value = match instruction {
                            Instruction::Store(_) => {
                                apply_binary(opcode, old_value, numbers.pop(), position)
                            }
                            _ => apply_unary(opcode, old_value, random),
                        };
                        store(memory, address, wrap_to_cell_range(new_value));
                    }
                }
                Instruction::Unary(opcode) => numbers.top = apply_unary(opcode, top, random),
                Instruction::Add(b) => numbers.top = apply_to_top(Opcode::Add, b),
                Instruction::Sub(b) => numbers.top = apply_to_top(Opcode::Sub, b),
                Instruction::Mult(b) => numbers.top = apply_to_top(Opcode::Mult, b),
                Instruction::Div(b) => numbers.top = apply_to_top(Opcode::Div, b),
                Instruction::Mod(b) => numbers.top = apply_to_top(Opcode::Mod, b),
                Instruction::BinaryWithOperand(opcode, b) => numbers.top = apply_to_top(opcode, b),
                Instruction::Binary(opcode) => {
                    let b = numbers.pop();
                    numbers.top = apply_binary(opcode, numbers.top, b, position);
                }
                Instruction::Other(opcode) => {
                    run_stack_opcode(opcode, memory, &mut numbers, booleans)
                }
            }
            if !numbers.has_capacity_for(Instruction::MAX_PUSHES) {
                let next = instructions.as_slice().first();
                numbers.evict_oldest_to_fit(next.map_or(0, |next| next.count_max_pushes()));
            }
        }
    }
}

/// Runs the opcode of an [`Instruction::Other`].
#[inline(always)]
fn run_stack_opcode(
    opcode: Opcode,
    memory: &Memory,
    numbers: &mut NumberStack,
    booleans: &mut BooleanStack,
) {
    use Opcode::*;
    match opcode {
        Fetch => numbers.top = memory.get(wrap_address(numbers.top)).into(),
        Dup => numbers.push(numbers.top),
        Drop => _ = numbers.pop(),
        Clear => numbers.clear(),
        Swap | Over => {
            let (a, b) = numbers.pop_two();
            if opcode == Over {
                numbers.push(a);
            }
            numbers.push(b);
            numbers.push(a);
        }
        Less | Greater | Equal | Unequal | AtMost | AtLeast => {
            let (a, b) = numbers.pop_two();
            // For each opcode, its result when `a` is less than (bit 0), equal to (bit 1) or
            // greater than (bit 2) `b`.
            let outcomes =
                [0b001, 0b100, 0b010, 0b101, 0b011, 0b110][opcode as usize - Less as usize];
            booleans.push(outcomes >> (a.cmp(&b) as i32 + 1) & 1u8 == 1);
        }
        Near | NotNear | Within | NotWithin => {
            let percent = if matches!(opcode, Near | NotNear) { 10 } else { numbers.pop() };
            let (a, b) = numbers.pop_two();
            booleans.push(is_within_percent(a, b, percent) == matches!(opcode, Near | Within));
        }
        And | Or | Xor => {
            let (b, a) = (booleans.pop(), booleans.pop());
            booleans.push([a & b, a | b, a ^ b][opcode as usize - And as usize]);
        }
        Not => booleans.negate_top(),
        True | False => booleans.push(opcode == True),
        DropBool => _ = booleans.pop(),
        ClearBool => booleans.clear(),
        DupBool => booleans.push(booleans.peek_top()),
        SwapBool => {
            let (b, a) = (booleans.pop(), booleans.pop());
            booleans.push(b);
            booleans.push(a);
        }
        OverBool => booleans.push(booleans.peek_second()),
        _ => {}
    }
}
