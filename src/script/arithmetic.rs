//! The language's arithmetic. Every result is an integer within ±2,000,000,000.

use std::f64::consts::TAU;

use super::opcodes::Opcode;
use crate::base::random::RandomStream;

/// The largest magnitude that a memory cell holds.
pub(crate) const MAX_STORED_VALUE: i32 = 32_000;
/// 360° in the language's angle units.
pub(crate) const FULL_TURN: i32 = 1256;
/// The largest magnitude on the number stack.
const MAX_MAGNITUDE: i64 = 2_000_000_000;
const ANGLE_UNITS_PER_RADIAN: f64 = FULL_TURN as f64 / TAU;
/// A sum with this has no fraction bits, so its low bits are the nearest integer, with halves
/// rounded to even. In wasm that is much faster than a cast.
const ROUNDING_BIAS: f64 = (3u64 << 51) as f64;

/// Clamps `number` to the range of the number stack.
#[inline]
pub(super) fn clamp_to_stack_range(number: i64) -> i32 {
    number.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE) as i32
}

/// Wraps `number` to the range of a memory cell, keeping its sign: 32,001 becomes 1.
#[inline]
pub(super) fn wrap_to_cell_range(number: i32) -> i16 {
    if number.abs() <= MAX_STORED_VALUE {
        return number as i16;
    }
    let sign = number.signum();
    ((number - sign) % MAX_STORED_VALUE + sign) as i16
}

/// Rounds halves to even, and clamps to the range of the number stack.
fn round_to_stack_range(number: f64) -> i32 {
    (number.round_ties_even() as i32).clamp(-MAX_MAGNITUDE as i32, MAX_MAGNITUDE as i32)
}

/// Evaluates a unary operator, or the new value for a unary store, on `a`.
#[cold]
pub(super) fn apply_unary(opcode: Opcode, a: i32, random: &mut RandomStream) -> i32 {
    use Opcode::*;
    let (wide_a, real_a) = (i64::from(a), f64::from(a));
    let to_radians = || f64::from(a % FULL_TURN) / ANGLE_UNITS_PER_RADIAN;
    match opcode {
        Rnd | RndStore => random.next_below(a.unsigned_abs() + 1) as i32 * a.signum(),
        Sgn | SgnStore => a.signum(),
        Abs | AbsStore => a.abs(),
        Sqr | SqrStore => round_to_stack_range(real_a.max(0.0).sqrt()),
        Sin => round_to_stack_range(f64::from(MAX_STORED_VALUE) * libm::sin(to_radians())),
        Cos => round_to_stack_range(f64::from(MAX_STORED_VALUE) * libm::cos(to_radians())),
        Negate | NegStore => -a,
        BitNot => clamp_to_stack_range(!wide_a),
        Next | Inc => clamp_to_stack_range(wide_a + 1),
        Previous | Dec => clamp_to_stack_range(wide_a - 1),
        Double => clamp_to_stack_range(wide_a << 1),
        Halve => a >> 1,
        _ => a,
    }
}

/// Evaluates a binary operator, or the new value for a store, on `a` and `b`. `position` is the x
/// and y of the script's owner, for `angle` and `dist`.
#[inline(always)]
pub(super) fn apply_binary(opcode: Opcode, a: i32, b: i32, position: &[i32; 2]) -> i32 {
    use Opcode::*;
    let [wide_a, wide_b] = [a.into(), i64::from(b)];
    match opcode {
        Add | AddStore => clamp_to_stack_range(wide_a + wide_b),
        Sub | SubStore => clamp_to_stack_range(wide_a - wide_b),
        Mult | MultStore => clamp_to_stack_range(wide_a * wide_b),
        Div | DivStore if b != 0 => (f64::from(a) / f64::from(b) + ROUNDING_BIAS).to_bits() as i32,
        Mod if b != 0 => a % b,
        Ceil | CeilStore => a.min(b),
        Floor | FloorStore => a.max(b),
        Store => b,
        _ => apply_rare_binary(opcode, a, b, position),
    }
}

/// The operators that are too rare to inline in the machine's loop. Division by 0 also ends here.
#[cold]
#[inline(never)]
fn apply_rare_binary(opcode: Opcode, a: i32, b: i32, position: &[i32; 2]) -> i32 {
    use Opcode::*;
    let ([x, y], [wide_a, wide_b]) = ([a, b].map(f64::from), [a, b].map(i64::from));
    let [own_x, own_y] = position.map(f64::from);
    let (east, north) = (x - own_x, own_y - y);
    match opcode {
        Root if b == 0 => 0,
        Pow | Logx if a == 0 => 0,
        Pow => round_to_stack_range(libm::pow(x, y)),
        Pyth => round_to_stack_range((x * x + y * y).sqrt()),
        Root => round_to_stack_range(libm::pow(x.abs(), 1.0 / y.abs())),
        Logx if b.abs() < 2 => 0,
        Logx => round_to_stack_range(libm::log(x.abs()) / libm::log(y.abs())),
        Angle => round_to_stack_range(ANGLE_UNITS_PER_RADIAN * libm::atan2(north, east))
            .rem_euclid(FULL_TURN),
        Dist => round_to_stack_range((east * east + north * north).sqrt()),
        AngleCmp => {
            FULL_TURN / 2 - (b % FULL_TURN - a % FULL_TURN + FULL_TURN / 2).rem_euclid(FULL_TURN)
        }
        BitAnd => clamp_to_stack_range(wide_a & wide_b),
        BitOr => clamp_to_stack_range(wide_a | wide_b),
        BitXor => clamp_to_stack_range(wide_a ^ wide_b),
        _ => 0,
    }
}

/// Whether `b` differs from `a` by at most `percent` percent of the magnitude of `a`.
pub(super) fn is_within_percent(a: i32, b: i32, percent: i32) -> bool {
    100 * i64::from(a.abs_diff(b)) <= i64::from(a.abs()) * i64::from(percent)
}
