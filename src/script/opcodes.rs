//! The table of keywords and operators: every word that is not a number or a variable.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The category of an opcode. A mutation replaces an opcode with another of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpcodeKind {
    /// Delimits genes, conditions and bodies.
    Flow,
    /// Replaces the top number with a result.
    Unary,
    /// Replaces the top two numbers with a result.
    Binary,
    /// Rearranges the number stack.
    Stack,
    /// Pops numbers and pushes a boolean.
    Comparison,
    /// Operates on the boolean stack.
    Logic,
    /// Pops an address and a number, and updates that cell with the number.
    Store,
    /// Pops an address, and updates that cell from its own value.
    UnaryStore,
}

macro_rules! opcodes {
    ($($kind:ident { $($opcode:ident $name:literal $meaning:literal,)+ })+) => {
        /// A keyword or operator. The order matters to mutation and to the machine.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode { $($(#[doc = $meaning] $opcode,)+)+ }

        impl Opcode {
            /// Every opcode, in table order.
            pub const ALL: &[Self] = &[$($(Self::$opcode,)+)+];

            /// Its category.
            pub fn kind(self) -> OpcodeKind {
                match self { $($(Self::$opcode)|+ => OpcodeKind::$kind,)+ }
            }

            /// The word in a script.
            pub fn name(self) -> &'static str {
                [$($($name,)+)+][self as usize]
            }

            /// The description in the editor and the reference.
            pub fn meaning(self) -> &'static str {
                [$($($meaning,)+)+][self as usize]
            }
        }
    };
}

opcodes! {
    Flow {
        Cond "cond" "begins a gene's conditions",
        Start "start" "begins a body that runs if all the conditions hold",
        Else "else" "begins a body that runs if they do not",
        Stop "stop" "ends the gene",
        End "end" "ends the script",
    }
    Binary {
        Add "add" "a b: a + b",
        Sub "sub" "a b: a − b",
        Mult "mult" "a b: a × b",
        Div "div" "a b: a / b, with halves rounded to even; 0 if b is 0",
        Mod "mod" "a b: the remainder, with the sign of a; 0 if b is 0",
        Ceil "ceil" "a b: the smaller",
        Floor "floor" "a b: the larger",
        Pow "pow" "a b: a to the power b",
        Pyth "pyth" "a b: the root of a² + b²",
        Root "root" "a b: the b-th root of a, signs aside",
        Logx "logx" "a b: the logarithm of a to the base b, signs aside",
        Angle "angle" "x y: the aim from here to that place",
        Dist "dist" "x y: the distance from here to that place",
        AngleCmp "anglecmp" "a b: a − b as a turn, from −627 to 628",
        BitAnd "&" "a b: the bits that both have",
        BitOr "|" "a b: the bits that either has",
        BitXor "^" "a b: the bits that only one has",
    }
    Unary {
        Fetch "*" "a: what cell a holds",
        Rnd "rnd" "a: a random number from 0 to a, both included",
        Sgn "sgn" "a: its sign, as −1, 0 or 1",
        Abs "abs" "a: its size",
        Sqr "sqr" "a: its square root; 0 if it is negative",
        Sin "sin" "a: 32,000 times its sine",
        Cos "cos" "a: 32,000 times its cosine",
        Negate "-" "a: −a",
        BitNot "~" "a: with every bit flipped",
        Next "++" "a: a + 1",
        Previous "--" "a: a − 1",
        Double "<<" "a: its bits moved up by one",
        Halve ">>" "a: its bits moved down by one",
    }
    Stack {
        Dup "dup" "copies the top number",
        Drop "drop" "drops the top number",
        Clear "clear" "drops every number",
        Swap "swap" "swaps the top two numbers",
        Over "over" "copies the second number to the top",
        Debug "debugint" "does nothing",
    }
    Comparison {
        Less "<" "a b: whether a is less",
        Greater ">" "a b: whether a is greater",
        Equal "=" "a b: whether they are equal",
        Unequal "!=" "a b: whether they differ",
        AtMost "<=" "a b: whether a is at most b",
        AtLeast ">=" "a b: whether a is at least b",
        Near "%=" "a b: whether b is within 10% of a",
        NotNear "!%=" "a b: whether b is not within 10% of a",
        Within "~=" "a b p: whether b is within p% of a",
        NotWithin "!~=" "a b p: whether b is not within p% of a",
    }
    Logic {
        And "and" "whether both of the top two booleans hold",
        Or "or" "whether either does",
        Xor "xor" "whether just one does",
        Not "not" "turns the top boolean round",
        True "true" "a boolean that holds",
        False "false" "a boolean that does not",
        DropBool "dropbool" "drops the top boolean",
        ClearBool "clearbool" "drops every boolean",
        DupBool "dupbool" "copies the top boolean",
        SwapBool "swapbool" "swaps the top two booleans",
        OverBool "overbool" "copies the second boolean to the top",
    }
    Store {
        Store "store" "a cell: puts a in the cell",
        AddStore "addstore" "a cell: adds a to it",
        SubStore "substore" "a cell: takes a from it",
        MultStore "multstore" "a cell: multiplies it by a",
        DivStore "divstore" "a cell: divides it by a",
        CeilStore "ceilstore" "a cell: lowers it to a",
        FloorStore "floorstore" "a cell: raises it to a",
    }
    UnaryStore {
        Inc "inc" "cell: adds 1 to it",
        Dec "dec" "cell: takes 1 from it",
        RndStore "rndstore" "cell: makes it a random number from 0 to itself",
        SgnStore "sgnstore" "cell: makes it its sign",
        AbsStore "absstore" "cell: makes it its size",
        SqrStore "sqrstore" "cell: makes it its square root",
        NegStore "negstore" "cell: changes its sign",
    }
}

/// Darwinbots' synonyms for opcodes.
pub(crate) const OPCODE_SYNONYMS: [(&str, Opcode); 6] = [
    ("dupint", Opcode::Dup),
    ("dropint", Opcode::Drop),
    ("clearint", Opcode::Clear),
    ("swapint", Opcode::Swap),
    ("overint", Opcode::Over),
    ("debugbool", Opcode::Debug),
];

impl Opcode {
    /// Looks up a name or synonym, which must be in lower case.
    pub(super) fn from_lowercase_name(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<BTreeMap<&str, Opcode>> = LazyLock::new(|| {
            let mut opcodes = BTreeMap::new();
            opcodes.extend(
                Opcode::ALL.iter().map(|&opcode| (opcode.name(), opcode)).chain(OPCODE_SYNONYMS),
            );
            opcodes
        });
        BY_NAME.get(name).copied()
    }

    /// Whether it writes to memory.
    pub(super) fn is_store(self) -> bool {
        matches!(self.kind(), OpcodeKind::Store | OpcodeKind::UnaryStore)
    }
}
