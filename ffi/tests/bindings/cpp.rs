//! `devblas/routines.hpp`: each C routine as a function that throws, with templates in place of tags.

use super::parse::{Function, Header};
use super::typing::{Role, is_factor, pack, roles, spelt_out};
use super::{list, wrap};

/// The starts of the names that the classes of `devblas.hpp` cover.
const IN_CLASSES: [&str; 10] =
    ["device_", "stream_", "event_", "kernel_", "malloc", "free", "report", "gpu_count", "refuse", "settle_"];

pub fn generate(header: &Header) -> String {
    let mut text = String::from(
        "// The routines of devblas.h, for <devblas.hpp>. Pass `{}` for a factor that is absent.\n//\n\
         // Generated from devblas.h: run `UPDATE_HEADER=1 cargo test --test header`.\n\
         #pragma once\n\n#include <devblas/types.hpp>\n\nnamespace devblas {\n\n",
    );
    let (releases, others): (Vec<_>, Vec<_>) = header
        .functions
        .iter()
        .partition(|function| function.name.ends_with("_destroy") || function.name == "device_close");
    for Function { name, parameters, .. } in releases {
        let handle = &parameters[0].base;
        text += &format!("template <> inline void release({handle} *handle) noexcept {{ devblas_{name}(handle); }}\n");
    }
    for function in others.iter().filter(|function| !IN_CLASSES.iter().any(|start| function.name.starts_with(start))) {
        text += &routine(header, function);
    }
    text + "\n} // namespace devblas\n"
}

/// `a_type` gives `A`, and `factor_type` gives `Factor`.
fn template_parameter(tag: &str) -> String {
    let stem = tag.trim_end_matches("_type");
    stem[..1].to_uppercase() + &stem[1..]
}

fn routine(header: &Header, function: &Function) -> String {
    let typed = spelt_out(function);
    let Function { name, comment, parameters } = &typed;
    let roles = roles(&typed).unwrap_or(vec![Role::Other; parameters.len()]);
    let made = parameters.last().filter(|last| last.stars == 2 && header.handles.contains(&last.base));
    let (mut templates, mut declared, mut passed) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (parameter, role)) in parameters.iter().zip(roles).enumerate() {
        let (name, is_last) = (&parameter.name, index + 1 == parameters.len());
        // A tag with no pointer becomes a template argument that the caller names.
        let role = if parameter.is("devblas_data_type", 0) { Role::Tag } else { role };
        passed.push(match role {
            Role::Tag => format!("data_type<{}>()", template_parameter(name)),
            Role::List(_) => format!("reinterpret_cast<{}>({name})", parameter.text.trim_end_matches(name)),
            _ => name.clone(),
        });
        let typed = |element: String| parameter.text.replace("void", &element);
        declared.push(match role {
            Role::Data(tag) | Role::List(tag) => typed(template_parameter(tag)),
            Role::RealData(tag) => typed(format!("Real<{}>", template_parameter(tag))),
            Role::Tag => {
                // An operand that may be absent needs a type even then.
                let default = if is_factor(name) || name == "y_type" { " = double" } else { "" };
                templates.push(format!("class {}{default}", template_parameter(name)));
                continue;
            }
            _ if is_last && made.is_some() => continue,
            _ if parameter.is("devblas_compute_type", 0) => format!("{} = DEVBLAS_COMPUTE_DEFAULT", parameter.text),
            _ if function.is_optional(name) => format!("{} = nullptr", parameter.text),
            _ if parameter.is("devblas_scalar", 0) => format!("Scalar {name}"),
            _ => parameter.text.clone(),
        });
    }
    pack(function, &mut passed, |[x, rest @ ..]| format!("{{const_cast<X *>({x}), {}}}", rest.join(", ")));
    let (result, body) = match made {
        Some(made) => {
            passed.pop();
            (format!("Handle<{}>", made.base), format!("return make<{}>(devblas_{name}, {});", made.base, list(passed)))
        }
        None => ("void".into(), format!("check(devblas_{name}({}));", list(passed))),
    };
    let comment = String::from_iter(comment.iter().map(|line| format!("//{line}\n")));
    let (start, inline) = if templates.is_empty() {
        (String::new(), "inline ")
    } else {
        (format!("template <{}>\n", list(templates)), "")
    };
    let signature = wrap(0, &format!("{inline}{result} {name}({}) {{", list(declared)), "");
    format!("\n{comment}{start}{signature}{}}}\n", wrap(2, &body, ""))
}
