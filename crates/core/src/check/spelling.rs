//! The documented name that an unknown field or parameter was probably meant to be.

use crate::text::{clip, squash};

/// Where there are more unknown names than this, they are not slips of the hand.
const MAX_GUESSES: usize = 20;
const MAX_DOCUMENTED: usize = 500;

/// For the names of one object, query or form.
#[derive(Debug)]
pub struct Speller<'n> {
    /// The documented names that were not given.
    unused: Vec<&'n str>,
    guesses: usize,
}

impl<'n> Speller<'n> {
    pub fn new(documented: &[&'n str], is_given: impl Fn(&str) -> bool) -> Self {
        let unused = documented.iter().copied().take(MAX_DOCUMENTED).filter(|name| !is_given(name));
        Self { unused: unused.collect(), guesses: 0 }
    }

    /// The fault of an unknown name, with the nearest documented one if any is near.
    pub fn explain(&mut self, fault: &str, name: &str) -> String {
        self.guesses += 1;
        let meant = if self.guesses <= MAX_GUESSES { self.nearest(name) } else { None };
        meant.map_or_else(|| fault.into(), |meant| probably_meant(fault, meant))
    }

    fn nearest(&self, name: &str) -> Option<&'n str> {
        let typed = squash(&clip(name, 60));
        let with_distance = |own: &&'n str| {
            let known = squash(&clip(own, 60));
            let is_part = typed.len().min(known.len()) >= 3 && (typed.contains(&known) || known.contains(&typed));
            let distance = strsim::osa_distance(&typed, &known);
            (is_part || distance * 3 <= typed.len().max(known.len())).then_some((distance, *own))
        };
        self.unused.iter().filter_map(with_distance).min().map(|(_, own)| own)
    }
}

pub fn probably_meant(fault: &str, meant: &str) -> String {
    format!("{fault}; probably meant {}", clip(meant, 80))
}
