//! The current values of a table of settings, for either model.

use std::marker::PhantomData;

use super::error::{Result, require};
use super::format::format_list;
use super::parameters::{ParameterSpec, ParameterValues, resolve_parameter_indices};

/// An enum whose variants index a table of settings.
pub(crate) trait SettingKey: Into<usize> + Clone {
    /// The specification of each setting, in the order of the variants.
    const TABLE: &[ParameterSpec];
}

/// A value for each of the `LEN` settings of `K`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SettingValues<K, const LEN: usize> {
    values: [f64; LEN],
    key: PhantomData<K>,
}

impl<K: SettingKey, const LEN: usize> Default for SettingValues<K, LEN> {
    fn default() -> Self {
        Self { values: std::array::from_fn(|index| K::TABLE[index].default), key: PhantomData }
    }
}

impl<K: SettingKey, const LEN: usize> SettingValues<K, LEN> {
    #[inline]
    pub(crate) fn get(&self, setting: K) -> f64 {
        self.values[setting.into()]
    }

    #[inline]
    pub(crate) fn get_integer(&self, setting: K) -> u32 {
        self.get(setting) as u32
    }

    #[inline]
    pub(crate) fn is_enabled(&self, setting: K) -> bool {
        self.get(setting) != 0.0
    }

    /// A copy with `changes` applied. Fails on an unknown name or an invalid value.
    pub(crate) fn with_changes(&self, changes: &ParameterValues) -> Result<Self> {
        let mut settings = self.clone();
        for (index, value) in resolve_parameter_indices(K::TABLE, "setting", changes)? {
            settings.values[index] = K::TABLE[index].parse_value(value)?;
        }
        Ok(settings)
    }

    /// As [`Self::with_changes`], but fails if a setting of the "Founding" group would change.
    pub(crate) fn with_runtime_changes(&self, changes: &ParameterValues) -> Result<Self> {
        let settings = self.with_changes(changes)?;
        for (index, spec) in K::TABLE.iter().enumerate() {
            require!(
                spec.group != "Founding" || settings.values[index] == self.values[index],
                "{} shapes a new world: set it in the scenario",
                spec.name
            );
        }
        Ok(settings)
    }

    /// Returns a reason if `changes` are valid and equal the current values.
    pub(crate) fn find_no_op_reason(&self, changes: &ParameterValues) -> Option<String> {
        (self.with_changes(changes).ok()?.values == self.values).then(|| {
            let values = changes.iter().map(|(name, value)| format!("{name} is already {value}"));
            if changes.is_empty() { "no setting is given".into() } else { format_list(values) }
        })
    }

    /// Every setting, by name.
    pub(crate) fn to_json(&self) -> ParameterValues {
        K::TABLE
            .iter()
            .zip(self.values)
            .map(|(spec, value)| (spec.name.into(), spec.number_to_json(value)))
            .collect()
    }
}
