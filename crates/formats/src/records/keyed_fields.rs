//! The members of an object, and the paths below them, as fields that can be given roles.

use std::iter::once;

use crate::base::error::Fault;
use crate::base::options::Options;
use crate::base::value::{Member, Value};
use crate::records::paths::Path;
use crate::records::roles::{Chooser, Peers, Roles};

/// The positions of the paths come after those of the members.
pub(crate) struct KeyedFields<'a> {
    pub members: &'a [Member<'a>],
    below: Vec<(Path, Value<'a>)>,
}

impl<'a> KeyedFields<'a> {
    pub fn flat(members: &'a [Member<'a>]) -> Self {
        Self { members, below: Vec::new() }
    }

    /// With the paths that could have a role under these `options`.
    pub fn with_paths(members: &'a [Member<'a>], options: &Options) -> Self {
        if !options.wants_talk() && options.chosen_columns().next().is_none() {
            return Self::flat(members);
        }
        let names: Vec<_> = members.iter().map(|member| &*member.name).collect();
        let paths = Path::all(&names, |nth| once(&members[nth].value), options);
        let follow = |path: Path| path.follow(&members[path.top].value).map(|value| (path, value));
        Self { members, below: paths.into_iter().filter_map(follow).collect() }
    }

    pub fn has_paths(&self) -> bool {
        !self.below.is_empty()
    }

    fn path(&self, nth: usize) -> Option<&(Path, Value<'a>)> {
        self.below.get(nth.checked_sub(self.members.len())?)
    }

    /// The name and the value at a position.
    pub fn field(&self, nth: usize) -> (&[u8], &Value<'a>) {
        match self.path(nth) {
            Some((path, value)) => (&path.name, value),
            None => (&self.members[nth].name, &self.members[nth].value),
        }
    }

    /// The member that the field at `nth` is, or is in.
    pub fn top(&self, nth: usize) -> usize {
        self.path(nth).map_or(nth, |(path, _)| path.top)
    }

    /// # Errors
    /// As [`Chooser::roles`].
    pub fn roles(&self, peers: Peers, options: &Options) -> Result<Roles, Fault> {
        let own = self.members.len();
        let names: Vec<_> = (0..own + self.below.len()).map(|nth| self.field(nth).0).collect();
        Chooser { names: &names, own, values: |nth| once(self.field(nth).1), options, peers }
            .roles()
    }
}
