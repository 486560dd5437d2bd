//! Which type tag speaks for each `void *`.
//!
//! A tag gives the type of the pointer before it, and of later pointers that have no tag. A pointer that
//! the lists here do not explain stays untyped, which is always right.

use super::parse::{Function, Variable};

/// Pointers that take the type of a tag that they share.
const SHARED_TAGS: [(&str, &[&str]); 3] =
    [("factor_type", &["r", "u", "v", "alpha", "beta"]), ("part_type", &["re"]), ("data_type", &["values"])];
/// Untagged pointers to the type of the function's first operand.
const SAME: [&str; 9] = ["a", "b", "c", "x", "y", "r", "s", "u", "result"];
/// Untagged pointers to its real part, as `parameter` or `function parameter`.
const REAL: [&str; 7] = ["w", "f", "norms", "nrm2 result", "asum result", "block_nrm2 result", "block_amax result"];
/// Tags of factors, which may be null.
const FACTORS: [&str; 2] = ["factor_type", "r_type"];

/// The functions that only read their `devblas_block`.
const READ_ONLY: [&str; 3] = ["overlap", "subspace_matrix", "residual_norms"];

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'a> {
    /// Points to elements of this tag's type.
    Data(&'a str),
    /// Points to the real part of this tag's type.
    RealData(&'a str),
    /// Points to pointers to elements of this tag's type.
    List(&'a str),
    /// A tag that the types of its pointers imply.
    Tag,
    Other,
}

pub fn is_factor(tag: &str) -> bool {
    FACTORS.contains(&tag)
}

/// The function with its `devblas_block x` spelt out as other routines take a block, so that X can have a type.
pub fn spelt_out(function: &Function) -> Function {
    let constant = if READ_ONLY.contains(&&*function.name) { "const" } else { "" };
    let fields = format!("int64_t points, int64_t vectors, {constant} void *x, devblas_data_type x_type, int64_t ldx");
    let parameters = function.parameters.iter().flat_map(|parameter| {
        Variable::parse_all(if parameter.is("devblas_block", 0) { &fields } else { &parameter.text }, ',')
    });
    Function { name: function.name.clone(), comment: function.comment.clone(), parameters: parameters.collect() }
}

/// Undoes [`spelt_out`] on the arguments of a call. `block` joins the fields, which it gets in the struct's order.
pub fn pack(function: &Function, passed: &mut Vec<String>, block: fn([&str; 5]) -> String) {
    if let Some(start) = function.parameters.iter().position(|parameter| parameter.is("devblas_block", 0)) {
        let packed = block([2, 3, 0, 1, 4].map(|field| &*passed[start + field]));
        passed.splice(start..start + 5, [packed]);
    }
}

/// The role of each parameter, if the function has typed data.
pub fn roles(function: &Function) -> Option<Vec<Role<'_>>> {
    let parameters = &function.parameters;
    let is_tag = |index: usize| parameters.get(index).is_some_and(|parameter| parameter.is("devblas_data_type", 0));
    let tags =
        Vec::from_iter((0..parameters.len()).filter(|&index| is_tag(index)).map(|index| &*parameters[index].name));
    let first = *tags.iter().find(|tag| !is_factor(tag))?;
    let role = |index: usize| {
        let name = &*parameters[index].name;
        let shared = SHARED_TAGS.iter().find(|(tag, names)| tags.contains(tag) && names.contains(&name));
        match shared {
            _ if parameters[index].is("void", 2) && is_tag(index + 1) => Role::List(&parameters[index + 1].name),
            _ if !parameters[index].is("void", 1) => Role::Other,
            _ if is_tag(index + 1) => Role::Data(&parameters[index + 1].name),
            Some((tag, _)) => Role::Data(tag),
            _ if REAL.contains(&name) || REAL.contains(&&*format!("{} {name}", function.name)) => Role::RealData(first),
            _ if SAME.contains(&name) => Role::Data(first),
            _ => Role::Other,
        }
    };
    let mut roles = Vec::from_iter((0..parameters.len()).map(role));
    let is_used = |roles: &[Role], tag| roles.contains(&Role::Data(tag)) || roles.contains(&Role::List(tag));
    for index in (0..parameters.len()).filter(|&index| is_tag(index)) {
        if is_used(&roles, &parameters[index].name) {
            roles[index] = Role::Tag;
        }
    }
    is_used(&roles, first).then_some(roles)
}
