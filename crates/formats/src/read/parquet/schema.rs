//! Puts the entries of a row back together, as named fields with their lists and objects.

use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

use crate::base::error::Error;
use crate::base::limits;
use crate::base::place::Pos;
use crate::base::symbol::Symbol;
use crate::base::value::{Kind, Member, Value};
use crate::read::parquet::batch::{RowBatch, corrupt};
use crate::read::parquet::leaf::Leaf;
use crate::read::parquet::strip::Entries;

pub(super) struct Schema {
    /// The members of a struct are fields of their own, as in `doc.puzzle`.
    pub names: Arc<Vec<String>>,
    fields: Vec<Node>,
}

/// A field that is one leaf column, in so many `lists`.
#[derive(Clone, Copy)]
pub(super) struct Simple {
    pub leaf: usize,
    pub meaning: Leaf,
    pub lists: usize,
}

struct Node {
    /// The definition level from which this is not null.
    definition: u8,
    /// The leaf columns below it.
    leaves: Range<usize>,
    kind: NodeKind,
}

enum NodeKind {
    Leaf(Leaf),
    Struct(Vec<(String, Node)>),
    /// An entry with the level `repetition` starts another item. A map's are keys with values.
    List {
        item: Box<Node>,
        repetition: u8,
        is_map: bool,
    },
}

/// How many optional or repeated fields, repeated fields, and fields of any kind lie above one.
#[derive(Clone, Copy, Default)]
struct Ancestry {
    definition: u8,
    repetition: u8,
    fields: usize,
}

impl Schema {
    /// Structs are flattened, but for those whose name `is_one_field`.
    pub fn new(
        schema: &SchemaDescriptor,
        is_one_field: impl Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let mut pending =
            Builder { schema, leaves: 0 }.members(schema.root_schema(), Ancestry::default())?;
        pending.reverse();
        let (mut names, mut fields) = (Vec::new(), Vec::new());
        while let Some((name, node)) = pending.pop() {
            match node.kind {
                NodeKind::Struct(members) if !is_one_field(&name) => {
                    let dotted = |(member, node)| (format!("{name}.{member}"), node);
                    pending.extend(members.into_iter().rev().map(dotted));
                }
                _ => {
                    names.push(name);
                    fields.push(node);
                }
            }
        }
        Ok(Self { names: Arc::new(names), fields })
    }

    /// The field `nth`, unless it has a struct in it.
    pub fn simple(&self, nth: usize) -> Option<Simple> {
        let (mut node, mut lists) = (self.fields.get(nth)?, 0);
        while let NodeKind::List { item, .. } = &node.kind {
            (node, lists) = (item, lists + 1);
        }
        let NodeKind::Leaf(meaning) = node.kind else { return None };
        Some(Simple { leaf: node.leaves.start, meaning, lists })
    }

    /// One value for each name, from the `nth` row of `batch`.
    pub fn fields<'b>(&self, batch: &'b RowBatch, nth: usize) -> Result<Vec<Value<'b>>, Error> {
        let line = batch.first_row + nth as u64;
        let mut leaves: Vec<_> = batch.strips.iter().map(|strip| strip.row(nth)).collect();
        let value =
            |(column, field): (usize, &Node)| field.value(&mut leaves, Pos { line, column });
        let fields: Option<_> = self.fields.iter().enumerate().map(value).collect();
        fields
            .filter(|_| leaves.iter().all(|entries| entries.definitions.is_empty()))
            .ok_or_else(|| corrupt(format_args!("the lists in row {line} do not fit together")))
    }
}

impl Node {
    /// Takes one value from the entries that are left of each of the `leaves`.
    fn value<'b>(&self, leaves: &mut [Entries<'b>], pos: Pos) -> Option<Value<'b>> {
        let first = self.leaves.start;
        let definition = *leaves.get(first)?.definitions.first()?;
        let kind = match &self.kind {
            _ if definition < self.definition => {
                self.skip(leaves, definition)?;
                Kind::Scalar(Symbol::Empty)
            }
            NodeKind::Leaf(leaf) => {
                leaves[first].take_levels()?;
                return Some(leaf.value(leaves[first].take_value()?, pos));
            }
            NodeKind::Struct(members) => {
                let member = |(name, node): &(String, Self)| {
                    Some(Member {
                        name: name.as_bytes().to_vec().into(),
                        value: node.value(leaves, pos)?,
                    })
                };
                Kind::Object(members.iter().map(member).collect::<Option<_>>()?)
            }
            NodeKind::List { .. } if definition == self.definition => {
                self.skip(leaves, definition)?;
                Kind::List(Vec::new())
            }
            NodeKind::List { item, repetition, is_map } => {
                let mut items = vec![item.value(leaves, pos)?];
                while leaves[first].repetitions.first() == Some(repetition) {
                    items.push(item.value(leaves, pos)?);
                }
                if *is_map {
                    Kind::Object(items.into_iter().map(key_and_value).collect::<Option<_>>()?)
                } else {
                    Kind::List(items)
                }
            }
        };
        Some(Value { pos, kind })
    }

    /// Takes the one entry by which each leaf says that there is nothing here.
    fn skip(&self, leaves: &mut [Entries], definition: u8) -> Option<()> {
        let agrees = |entries: &mut Entries| entries.take_levels() == Some(definition);
        leaves.get_mut(self.leaves.clone())?.iter_mut().all(agrees).then_some(())
    }
}

fn key_and_value(item: Value) -> Option<Member> {
    let Kind::Object(members) = item.kind else { return None };
    let [key, Member { value, .. }] = members.try_into().ok()?;
    Some(Member { name: key.value.label().into_owned().into(), value })
}

struct Builder<'s> {
    schema: &'s SchemaDescriptor,
    /// How many leaves have been met.
    leaves: usize,
}

impl Builder<'_> {
    /// The fields of `group`, but for empty structs, which no column stores.
    fn members(&mut self, group: &Type, depth: Ancestry) -> Result<Vec<(String, Node)>, Error> {
        let mut members = Vec::new();
        for field in group.get_fields() {
            members.push((field.name().to_owned(), self.field(field, depth)?));
        }
        members.retain(|(_, node)| !node.leaves.is_empty());
        Ok(members)
    }

    fn field(&mut self, field: &Type, outer: Ancestry) -> Result<Node, Error> {
        // A list takes two fields.
        if outer.fields == 2 * limits::NESTING {
            return Err(Error::new(limits::too_deep()));
        }
        let (first, repetition) = (self.leaves, field.get_basic_info().repetition());
        let depth = Ancestry {
            definition: outer.definition + u8::from(repetition != Repetition::REQUIRED),
            repetition: outer.repetition + u8::from(repetition == Repetition::REPEATED),
            fields: outer.fields + 1,
        };
        let kind = self.kind(field, depth)?;
        let node = Node { definition: depth.definition, leaves: first..self.leaves, kind };
        if repetition != Repetition::REPEATED {
            return Ok(node);
        }
        let kind =
            NodeKind::List { item: Box::new(node), repetition: depth.repetition, is_map: false };
        Ok(Node { definition: outer.definition, leaves: first..self.leaves, kind })
    }

    fn kind(&mut self, field: &Type, depth: Ancestry) -> Result<NodeKind, Error> {
        if field.is_primitive() {
            self.leaves += 1;
            return Ok(NodeKind::Leaf(Leaf::of(&self.schema.column(self.leaves - 1))));
        }
        let mut members = self.members(field, depth)?;
        let is_collection = matches!(
            field.get_basic_info().converted_type(),
            ConvertedType::LIST | ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE
        );
        let is_list = field.get_basic_info().converted_type() == ConvertedType::LIST;
        let wraps_list = is_collection
            && matches!(field.get_fields(), [only] if only.get_basic_info().repetition() == Repetition::REPEATED);
        let Some((name, Node { kind: NodeKind::List { mut item, repetition, .. }, .. })) =
            members.pop_if(|_| wraps_list)
        else {
            return Ok(NodeKind::Struct(members));
        };
        let mut is_map = false;
        if let NodeKind::Struct(members) = &mut item.kind {
            is_map = !is_list && members.len() == 2;
            // An item is wrapped in a struct of its own, except under these older names.
            let is_wrapped = members.len() == 1 && name != "array" && !name.ends_with("_tuple");
            if let Some((_, wrapped)) = members.pop_if(|_| is_wrapped) {
                *item = wrapped;
            }
        }
        Ok(NodeKind::List { item, repetition, is_map })
    }
}
