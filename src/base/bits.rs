//! Branch-free construction of bit flags.

/// Returns `bits` if `condition` is true, and otherwise 0.
#[inline(always)]
pub(crate) fn bits_if<Bits: From<bool> + std::ops::Mul<Output = Bits>>(
    condition: bool,
    bits: Bits,
) -> Bits {
    Bits::from(condition) * bits
}
