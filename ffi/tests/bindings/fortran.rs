//! `devblas.f90`: each C function as a generic subroutine.
//!
//! Every function has a form with C's own arguments. One with typed data also has a form for each of the four
//! types, with arrays, default integers and no tags.

use std::collections::BTreeMap;

use super::parse::{Function, Header, Variable};
use super::typing::{Role, is_factor, pack, roles, spelt_out};
use super::{list, wrap};

/// A BLAS letter, the Fortran types of an element and of its real part, and their tags.
type Element = (&'static str, [&'static str; 2], [&'static str; 2]);

const ELEMENTS: [Element; 4] = [
    ("s", ["real(c_float)", "real(c_float)"], ["DEVBLAS_R_32F", "DEVBLAS_R_32F"]),
    ("d", ["real(c_double)", "real(c_double)"], ["DEVBLAS_R_64F", "DEVBLAS_R_64F"]),
    ("c", ["complex(c_float_complex)", "real(c_float)"], ["DEVBLAS_C_32F", "DEVBLAS_R_32F"]),
    ("z", ["complex(c_double_complex)", "real(c_double)"], ["DEVBLAS_C_64F", "DEVBLAS_R_64F"]),
];

/// The tags and scalars that are real even where the data is complex, besides the factors.
const REAL: [&str; 6] = ["part_type", "result_type", "herk alpha", "herk beta", "her2k beta", "gemm_mixed b_type"];

#[derive(Clone, Copy)]
enum Form {
    AsInC,
    /// As in C, but with 32-bit integers, for a function that has no typed form.
    Narrow,
    Typed(Element),
    /// Typed, with `y` in the other precision.
    Converting(Element, Element),
}

/// How one C parameter appears in a subroutine.
#[derive(Default)]
struct Argument {
    /// The dummy's type and attributes. A tag has none.
    declaration: Option<String>,
    passed: String,
    before: Option<String>,
    after: Option<String>,
    local: Option<String>,
    /// Whether it is an array that the compiler may have packed into a temporary.
    is_array: bool,
}

pub fn generate(header: &Header) -> String {
    let (mut types, mut interfaces, mut generics, mut procedures) = <(String, String, String, String)>::default();
    for (name, value) in &header.constants {
        types += &format!("  integer(c_int32_t), parameter, public :: {name} = {value}\n");
    }
    for name in &header.handles {
        types += &format!("\n  type, public :: {name}\n    type(c_ptr) :: pointer = c_null_ptr\n  end type\n");
    }
    for (name, fields) in &header.structs {
        let field = |field: &Variable| {
            let length = field.length.map_or(String::new(), |length| format!("({length})"));
            format!("    {} :: {}{length}\n", c_type(header, field), field.name)
        };
        types += &format!(
            "\n  type, bind(c), public :: {name}\n{}  end type\n",
            String::from_iter(fields.iter().map(field))
        );
    }
    for function in &header.functions {
        interfaces += &interface(header, function);
        let is_wide = |parameter: &Variable| parameter.is("int64_t", 0);
        let mut forms = vec![Form::AsInC];
        match roles(&spelt_out(function)) {
            Some(_) => forms.extend(ELEMENTS.map(Form::Typed)),
            None => forms.extend(function.parameters.iter().any(is_wide).then_some(Form::Narrow)),
        }
        if ["convert", "copy"].contains(&&*function.name) {
            forms.extend((0..4).map(|index| Form::Converting(ELEMENTS[index], ELEMENTS[index ^ 1])));
        }
        generics += "\n";
        generics.extend(function.comment.iter().map(|line| format!("  !{line}\n")));
        generics += &generic(&function.name, forms.iter().map(|&form| specific(function, form)));
        procedures.extend(forms.iter().map(|&form| subroutine(header, function, form)));
    }

    let (module, arrays) = (include_str!("module.f90.in"), include_str!("arrays.f90.in"));
    let ranks = [("1", ":"), ("2", ":, :"), ("3", ":, :, :")];
    let (by_rank, by_type) = arrays.split_once("@BY_TYPE@\n").unwrap();
    let mut suffixes = Vec::new();
    for (letter, [element, _], _) in ELEMENTS {
        let typed = |text: &str| text.replace("@LETTER@", letter).replace("@TYPE@", element);
        let pointer = pointer_type(element);
        types +=
            &format!("\n  type, bind(c), public :: {pointer}\n    type(c_ptr) :: pointer = c_null_ptr\n  end type\n");
        procedures += &typed(by_type).replace("@POINTER@", &pointer);
        for (rank, colons) in ranks {
            procedures += &typed(by_rank).replace("@RANK@", rank).replace("@COLONS@", colons);
            suffixes.push(format!("{letter}{rank}"));
        }
    }
    for name in ["allocate", "deallocate"] {
        generics += &format!("\n{}", generic(name, suffixes.iter().map(|suffix| format!("{name}_{suffix}"))));
    }
    for name in ["assign", "pointer_to"] {
        generics += &format!("\n{}", generic(name, ELEMENTS.map(|(letter, ..)| format!("{name}_{letter}"))));
    }
    let parts = [("TYPES", types), ("INTERFACES", interfaces), ("GENERICS", generics), ("PROCEDURES", procedures)];
    parts.iter().fold(module.into(), |text, (name, part)| text.replace(&format!("@{name}@\n"), part))
}

/// `real(c_double)` gives `devblas_double_pointer`.
fn pointer_type(element: &str) -> String {
    format!("devblas_{}_pointer", element.split_once("(c_").unwrap().1.trim_end_matches(')'))
}

fn statement(indent: usize, text: &str) -> String {
    wrap(indent, text, " &")
}

/// One statement for each type, with all the names that have it.
fn declare<'a>(indent: usize, variables: impl Iterator<Item = (String, &'a String)>) -> String {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    variables.for_each(|(declaration, name)| groups.entry(declaration).or_default().push(name.clone()));
    groups
        .into_iter()
        .map(|(declaration, names)| statement(indent, &format!("{declaration} :: {}", list(names))))
        .collect()
}

fn generic(name: &str, specifics: impl IntoIterator<Item = String>) -> String {
    let specifics = statement(4, &format!("module procedure {}", list(specifics)));
    format!("  public :: devblas_{name}\n  interface devblas_{name}\n{specifics}  end interface\n")
}

fn specific(function: &Function, form: Form) -> String {
    let suffix = match form {
        Form::AsInC => "raw",
        Form::Narrow => "narrow",
        Form::Typed((letter, ..)) => letter,
        Form::Converting((from, ..), (to, ..)) => &format!("{from}{to}"),
    };
    format!("{}_{suffix}", function.name)
}

/// The interoperable type of a value.
fn c_type(header: &Header, variable: &Variable) -> String {
    if variable.stars > 0 { "type(c_ptr)".into() } else { value_type(header, &variable.base) }
}

fn value_type(header: &Header, base: &str) -> String {
    let base = header.aliases.iter().find(|(name, _)| name == base).map_or(base, |(_, base)| base);
    match base {
        "double" | "float" => format!("real(c_{base})"),
        "char" => "character(kind=c_char)".into(),
        _ if base.is_empty() || header.callbacks.iter().any(|name| name == base) => "type(c_funptr)".into(),
        _ if base.starts_with("devblas_") => format!("type({base})"),
        _ if base.ends_with("_t") => format!("integer(c_{})", base.trim_start_matches('u')),
        _ => panic!("give the C type {base} its Fortran type in ffi/tests/bindings/fortran.rs"),
    }
}

fn interface(header: &Header, Function { name, parameters, .. }: &Function) -> String {
    let names = list(parameters.iter().map(|parameter| parameter.name.clone()));
    let start = format!("integer(c_int32_t) function c_{name}({names}) bind(c, name='devblas_{name}')");
    let values = parameters.iter().map(|parameter| (format!("{}, value", c_type(header, parameter)), &parameter.name));
    format!("{}      import\n{}    end function\n", statement(4, &start), declare(6, values))
}

fn subroutine(header: &Header, function: &Function, form: Form) -> String {
    let is_typed = matches!(form, Form::Typed(_) | Form::Converting(..));
    let shown = if is_typed { &spelt_out(function) } else { function };
    let Function { name, parameters, .. } = shown;
    let roles = roles(shown).filter(|_| is_typed).unwrap_or(vec![Role::Other; parameters.len()]);
    let arguments =
        parameters.iter().zip(roles).map(|(parameter, role)| argument(header, shown, parameter, role, form));
    let arguments = Vec::from_iter(arguments);
    let dummies = arguments
        .iter()
        .zip(parameters)
        .filter_map(|(argument, parameter)| Some((argument.declaration.clone()?, &parameter.name)));
    let names = list(dummies.clone().map(|(_, name)| name.clone()).chain(["status".into()]));
    let lines = |part: fn(&Argument) -> &Option<String>| {
        String::from_iter(arguments.iter().filter_map(|argument| Some(statement(4, part(argument).as_ref()?))))
    };
    let mut passed = Vec::from_iter(arguments.iter().map(|argument| argument.passed.clone()));
    if is_typed {
        pack(function, &mut passed, |fields| format!("devblas_block({})", fields.join(", ")));
    }
    let arrays = list(arguments.iter().filter(|argument| argument.is_array).map(|argument| argument.passed.clone()));
    let settle = match &*parameters[0].name {
        queue @ ("stream" | "solver") if !arrays.is_empty() => {
            statement(4, &format!("call settle(c_settle_{queue}, {queue}%pointer, [{arrays}])"))
        }
        _ => String::new(),
    };
    [
        format!("\n{}", statement(2, &format!("subroutine {}({names})", specific(function, form)))),
        declare(4, dummies),
        "    integer, intent(out), optional :: status\n".into(),
        lines(|argument| &argument.local),
        lines(|argument| &argument.before),
        statement(4, &format!("call check(c_{name}({}), status)", list(passed))),
        settle,
        lines(|argument| &argument.after),
        "  end subroutine\n".into(),
    ]
    .concat()
}

fn argument(header: &Header, function: &Function, parameter: &Variable, role: Role, form: Form) -> Argument {
    let Variable { name, base, is_const, stars, .. } = parameter;
    let (is_optional, function) = (function.is_optional(name), &function.name);
    let form = match form {
        Form::Converting(from, to) => Form::Typed(if name.starts_with('y') { to } else { from }),
        other => other,
    };
    let simple = |declaration: String, passed: String| Argument {
        declaration: Some(declaration),
        passed,
        ..Argument::default()
    };
    let input = |kind: &str, passed: String| simple(format!("{kind}, intent(in)"), passed);
    let array = |kind: &str, is_optional: bool| {
        let (intent, optional) = (if *is_const { "in" } else { "inout" }, if is_optional { ", optional" } else { "" });
        let before = Some(format!("if (has_gaps({name}, 'devblas_{function}: {name}', status)) return"));
        Argument {
            before,
            is_array: true,
            ..simple(format!("{kind}, dimension(..), target, intent({intent}){optional}"), format!("address({name})"))
        }
    };
    // Index 1 is the real part. The factors of block_axpby come from reductions, so have the data's type.
    let part = |name: &str| {
        let is_listed = REAL.contains(&name) || REAL.contains(&&*format!("{function} {name}"));
        usize::from(is_listed || (is_factor(name) && function != "block_axpby"))
    };
    match (form, role, base.as_str(), stars) {
        (Form::Typed((_, kinds, _)), Role::Data(tag), ..) => array(kinds[part(tag)], is_factor(tag)),
        (Form::Typed((_, kinds, _)), Role::RealData(_), ..) => array(kinds[1], false),
        (Form::Typed((_, kinds, _)), Role::List(_), ..) => {
            input(&format!("type({}), dimension(*), target", pointer_type(kinds[0])), format!("c_loc({name})"))
        }
        (Form::Typed((.., tags)), Role::Tag, ..) => Argument { passed: tags[part(name)].into(), ..Argument::default() },
        (Form::Typed((_, kinds, _)), _, "devblas_scalar", 0) => {
            input(kinds[part(name)], format!("scalar(cmplx({name}, kind=c_double))"))
        }
        (Form::Typed((_, kinds, _)), _, "double", 0) => input(kinds[1], format!("real({name}, c_double)")),
        (Form::Typed(_), ..) if is_optional => {
            simple(format!("{}, intent(in), optional", c_type(header, parameter)), format!("{name}_or_default({name})"))
        }
        (Form::Typed(_), _, "int64_t", 0) => input("integer", format!("int({name}, c_int64_t)")),
        (Form::Narrow, _, "int64_t", 0) => input("integer(c_int32_t)", format!("int({name}, c_int64_t)")),
        (.., 0) => input(&value_type(header, base), name.clone()),
        (.., 1) if header.handles.contains(base) => input(&format!("type({base})"), format!("{name}%pointer")),
        (.., 2) if header.handles.contains(base) => {
            simple(format!("type({base}), target, intent(out)"), format!("c_loc({name}%pointer)"))
        }
        (.., "char", 1) => Argument {
            local: Some(format!("character(:, c_char), allocatable, target :: {name}_text")),
            before: Some(format!("if (present({name})) {name}_text = trim({name}) // c_null_char")),
            ..simple("character(*), intent(in), optional".into(), format!("text_address({name}_text)"))
        },
        (.., "char", 2) => Argument {
            local: Some(format!("type(c_ptr), target :: {name}_address")),
            before: Some(format!("{name}_address = c_null_ptr")),
            after: Some(format!("call read_text({name}_address, {name})")),
            ..simple("character(:), allocatable, intent(out)".into(), format!("c_loc({name}_address)"))
        },
        // Not of assumed rank, since gfortran 12 passes a scalar `c_ptr` wrongly to such a dummy.
        (.., 2) if parameter.text.contains("const") || name == "parameters" => {
            input("type(c_ptr), dimension(*), target", format!("c_loc({name})"))
        }
        (.., 2) => simple("type(c_ptr), target, intent(inout)".into(), format!("c_loc({name})")),
        _ if base.ends_with("_t") || base.starts_with("devblas_") || ["double", "float"].contains(&&**base) => {
            array(&value_type(header, base), *is_const)
        }
        _ => input("type(c_ptr)", name.clone()),
    }
}
