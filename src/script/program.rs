//! Compiles tokens into instructions. Code that can never run is omitted, and common sequences of
//! tokens become one instruction.

use super::instructions::{ConditionSource, Instruction, Operand, RangeTest, TestBatch};
use super::lexer::{Spanned, Token};
use super::memory::AddressSet;
use super::opcodes::{Opcode, OpcodeKind};
use super::variables::{
    ADDRESS_ROLES, Address, AddressRole, MEMORY_SIZE, NO_ADDRESS, at, find_mirrored_address,
    wrap_address,
};

const EYE_COUNT: Address = 9;

/// A compiled script, and what the caller must provide to run it.
#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(super) instructions: Vec<Instruction>,
    /// For each gene, the indices of its first and last tokens.
    pub(crate) gene_spans: Vec<[u16; 2]>,
    /// For each gene, the tests of its gate that are in no batch.
    pub(super) unbatched_tests: Vec<Vec<RangeTest>>,
    /// The tests that no earlier instruction can affect, which are evaluated first.
    pub(super) batches: Vec<TestBatch>,
    /// The sensors that it may read. The caller need not compute any other.
    pub(crate) sensors: AddressSet,
    /// Those of `sensors` that describe the individual ahead, each with the address that it
    /// mirrors.
    pub(crate) target_sensors: Vec<(Address, Address)>,
    /// The number of persistent cells that it stores to by a constant address.
    pub(crate) persistent_address_count: usize,
    /// Whether it uses `angle` or `dist`.
    pub(crate) uses_position: bool,
    /// The number of tokens that read an eye: the value of `.myeye`.
    pub(crate) eye_read_count: i16,
    /// Whether it stores to `.repro`, `.mrepro` or `.sexrepro` by a constant address.
    pub(crate) controls_breeding: bool,
}

impl Program {
    /// Compiles `tokens`. Every sequence of tokens is a valid program.
    pub(super) fn compile(tokens: &[Spanned<Token>]) -> Self {
        let mut program = Self::default();
        // `section` is the latest flow word. `open_body` indexes a `Body` whose length is not yet
        // set.
        let (mut section, mut open_body) = (Opcode::Stop, None);
        for (index, token) in (0..).zip(tokens) {
            let was_in_gene = section != Opcode::Stop;
            match token.value {
                Token::Opcode(opcode) if opcode.kind() == OpcodeKind::Flow => {
                    program.close_body(open_body.take());
                    open_body = program.begin_section(opcode, section, index);
                    section = if opcode == Opcode::End { Opcode::Stop } else { opcode };
                }
                _ if !was_in_gene => {}
                Token::Opcode(opcode) if opcode.is_store() && section == Opcode::Cond => {}
                Token::Opcode(opcode) => program.emit_opcode(opcode),
                Token::Number(number) | Token::Address(number) => {
                    program.instructions.push(Instruction::Push(number))
                }
                Token::Read(address) => {
                    program.instructions.push(Instruction::Read(wrap_address(address)))
                }
            }
            if let Some([_, last_token]) = program.gene_spans.last_mut()
                && was_in_gene
                && token.value != Token::Opcode(Opcode::End)
            {
                *last_token = index;
            }
            let is_eye =
                |address| (at::EYES..at::EYES + EYE_COUNT).contains(&wrap_address(address));
            program.eye_read_count +=
                i16::from(matches!(token.value, Token::Read(address) if is_eye(address)));
        }
        program.close_body(open_body);
        program.analyse_memory_and_batch_tests();
        program
    }

    /// Compiles the flow word at token `index`. Returns the index of the `Body` instruction that it
    /// emits, if any.
    fn begin_section(&mut self, flow: Opcode, previous_flow: Opcode, index: u16) -> Option<usize> {
        let condition = match (flow, previous_flow) {
            (Opcode::Stop | Opcode::End, _) => return None,
            (Opcode::Cond, _)
            | (_, Opcode::Stop)
            | (Opcode::Start, Opcode::Start | Opcode::Else) => {
                self.gene_spans.push([index, index]);
                self.unbatched_tests.push(Vec::new());
                ConditionSource::Always
            }
            (_, Opcode::Cond) => {
                self.convert_conditions_to_gate().unwrap_or(ConditionSource::BooleanStack)
            }
            _ => ConditionSource::PreviousBody,
        };
        let (gene, runs_when) = (self.gene_spans.len() as u16 - 1, flow == Opcode::Start);
        let body = Instruction::Body { gene, length: 0, runs_when, condition };
        self.instructions.push(if flow == Opcode::Cond { Instruction::Cond } else { body });
        (flow != Opcode::Cond).then_some(self.instructions.len() - 1)
    }

    /// If the current gene's conditions are all range tests, moves them from `instructions` to
    /// `unbatched_tests`.
    fn convert_conditions_to_gate(&mut self) -> Option<ConditionSource> {
        let cond_index =
            self.instructions.iter().rposition(|instruction| *instruction == Instruction::Cond)?;
        let as_test = |instruction: &Instruction| {
            if let Instruction::Test(test) = *instruction { Some(test) } else { None }
        };
        let tests: Option<Vec<_>> =
            self.instructions[cond_index + 1..].iter().map(as_test).collect();
        *self.unbatched_tests.last_mut()? = tests.filter(|tests| !tests.is_empty())?;
        self.instructions.truncate(cond_index);
        Some(ConditionSource::Gate { batch: 0, lanes: 0, has_unbatched_tests: true })
    }

    /// Sets the length of the `Body` at `body_index` to cover every instruction after it.
    fn close_body(&mut self, body_index: Option<usize>) {
        if let Some([Instruction::Body { length, .. }, rest @ ..]) =
            body_index.map(|index| &mut self.instructions[index..])
        {
            *length = rest.len() as u16;
        }
    }

    /// Appends `opcode`, combined with up to two preceding instructions where possible.
    fn emit_opcode(&mut self, opcode: Opcode) {
        use Instruction::*;
        self.uses_position |= matches!(opcode, Opcode::Angle | Opcode::Dist);
        let is_valid_address = |address: i32| (1..=MEMORY_SIZE.into()).contains(&address);
        let operand = self.instructions.last().copied().and_then(Operand::from_instruction);
        let fuse_operand = |b| match opcode {
            Opcode::Add => Add(b),
            Opcode::Sub => Sub(b),
            Opcode::Mult => Mult(b),
            Opcode::Div => Div(b),
            Opcode::Mod => Mod(b),
            _ => BinaryWithOperand(opcode, b),
        };
        let (replaced_count, instruction) = match (&self.instructions[..], opcode) {
            (&[.., value, Push(address)], Opcode::Store)
                if is_valid_address(address)
                    && let Some(value) = Operand::from_instruction(value) =>
            {
                (2, Set(address as Address, value))
            }
            (&[.., Push(address)], Opcode::Store) if is_valid_address(address) => {
                (1, StoreIn(address as Address))
            }
            (&[.., Push(number)], Opcode::Fetch) => (1, Read(wrap_address(number))),
            (&[.., Read(a), _], _)
                if let Some(test) = operand.and_then(|b| RangeTest::new(a, opcode, b)) =>
            {
                (2, Test(test))
            }
            _ if opcode.kind() == OpcodeKind::Binary => {
                operand.map_or((0, Binary(opcode)), |b| (1, fuse_operand(b)))
            }
            _ => match opcode.kind() {
                OpcodeKind::Unary if opcode != Opcode::Fetch => (0, Unary(opcode)),
                OpcodeKind::Store => (0, Store(opcode)),
                OpcodeKind::UnaryStore => (0, UnaryStore(opcode)),
                _ => (0, Other(opcode)),
            },
        };
        self.instructions.truncate(self.instructions.len() - replaced_count);
        self.instructions.push(instruction);
    }

    /// Finds the cells that the program reads and writes, and batches the tests that it can. An
    /// address that is computed at run time counts as any address.
    fn analyse_memory_and_batch_tests(&mut self) {
        let [mut is_read, mut is_written] = [[false; MEMORY_SIZE as usize + 1]; 2];
        let tested_addresses =
            self.unbatched_tests.iter().flatten().flat_map(|test| test.addresses);
        let read_addresses =
            self.instructions.iter().flat_map(|instruction| instruction.get_read_addresses());
        tested_addresses
            .chain(read_addresses)
            .for_each(|address| is_read[usize::from(address)] = true);
        let (mut reads_any, mut writes_any) = (false, false);
        for index in 0..self.instructions.len() {
            match (self.instructions[index], self.instructions[index.saturating_sub(1)]) {
                (Instruction::Body { .. }, _) if !writes_any => {
                    self.batch_gate_tests(index, &is_written)
                }
                (Instruction::Set(address, _) | Instruction::StoreIn(address), _) => {
                    is_written[usize::from(address)] = true
                }
                (Instruction::Store(_) | Instruction::UnaryStore(_), Instruction::Push(number)) => {
                    let address = usize::from(wrap_address(number));
                    (is_read[address], is_written[address]) =
                        (true, is_written[address] || number != 0);
                }
                (Instruction::Store(Opcode::Store), _) => writes_any = true,
                (Instruction::Store(_) | Instruction::UnaryStore(_), _) => {
                    (reads_any, writes_any) = (true, true)
                }
                (Instruction::Other(Opcode::Fetch), _) => reads_any = true,
                _ => {}
            }
        }
        let is_read_sensor = |&address: &Address| {
            matches!(
                ADDRESS_ROLES[usize::from(address)],
                AddressRole::Sensor | AddressRole::SensorActuator
            ) && (reads_any || is_read[usize::from(address)])
        };
        for sensor in (1..=MEMORY_SIZE).filter(is_read_sensor) {
            self.sensors.insert(sensor);
            self.target_sensors
                .extend(find_mirrored_address(sensor).map(|mirrored| (sensor, mirrored)));
        }
        self.persistent_address_count = is_written
            .iter()
            .zip(ADDRESS_ROLES)
            .filter(|&(&has_store, role)| has_store && role == AddressRole::Persistent)
            .count();
        self.controls_breeding =
            (at::DIVIDE..=at::DIVIDE_SEXUALLY).any(|address| is_written[usize::from(address)]);
    }

    /// Moves to a batch each test in the gate at `body_index` that compares a constant with a cell
    /// that no earlier instruction writes.
    fn batch_gate_tests(&mut self, body_index: usize, is_written: &[bool]) {
        let Instruction::Body { gene, condition, .. } = &mut self.instructions[body_index] else {
            return;
        };
        let ConditionSource::Gate { batch, lanes, has_unbatched_tests } = condition else {
            return;
        };
        let tests = &mut self.unbatched_tests[usize::from(*gene)];
        if self.batches.last().is_none_or(|batch| batch.count_free_lanes() < tests.len()) {
            if self.batches.len() == TestBatch::MAX_PER_PROGRAM {
                return;
            }
            self.batches.push(TestBatch::default());
        }
        *batch = (self.batches.len() - 1) as u8;
        let test_batch = &mut self.batches[usize::from(*batch)];
        let is_batchable = |test: &mut RangeTest| {
            let [left, right] = test.addresses;
            right == NO_ADDRESS && !is_written[usize::from(left)]
        };
        for test in tests.extract_if(.., is_batchable).take(test_batch.count_free_lanes()) {
            *lanes |= test_batch.push_constant_test(test);
        }
        *has_unbatched_tests = !tests.is_empty();
    }
}
