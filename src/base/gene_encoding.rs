//! Converts between a gene's value as users write it and the `i16` that a genome stores.

use super::parameters::{ParameterKind, ParameterSpec};

/// Fraction genes are stored in ten-thousandths, so that a value such as 0.2 round-trips.
pub(crate) const FRACTION_SCALE: f64 = 10_000.0;

impl ParameterSpec {
    /// The stored integer that represents a value of 1.
    pub(crate) const fn gene_scale(&self) -> f64 {
        if matches!(self.kind, ParameterKind::Fraction) { FRACTION_SCALE } else { 1.0 }
    }

    /// Encodes `number` as the nearest stored integer.
    pub(crate) const fn encode_gene(&self, number: f64) -> i16 {
        (number * self.gene_scale()).round() as i16
    }

    /// The default value, encoded.
    pub(crate) const fn default_gene(&self) -> i16 {
        self.encode_gene(self.default)
    }

    /// The minimum and maximum values, encoded.
    pub(crate) fn gene_range(&self) -> (i16, i16) {
        let (min, max) = self.kind.range();
        (self.encode_gene(min), self.encode_gene(max))
    }
}
