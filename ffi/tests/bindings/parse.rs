//! The declarations in the header, which cbindgen writes in a regular form.

#[derive(Default)]
pub struct Header {
    pub constants: Vec<(String, String)>,
    /// Each name, and the number type that it stands for.
    pub aliases: Vec<(String, String)>,
    pub callbacks: Vec<String>,
    /// The structs of ours that are only pointed to.
    pub handles: Vec<String>,
    pub structs: Vec<(String, Vec<Variable>)>,
    /// The functions that return a status.
    pub functions: Vec<Function>,
}

pub struct Function {
    /// Without `devblas_`.
    pub name: String,
    pub comment: Vec<String>,
    pub parameters: Vec<Variable>,
}

/// A parameter or a field.
#[derive(Default)]
pub struct Variable {
    /// As C declares it.
    pub text: String,
    pub name: String,
    /// The type without `const` and stars. It is empty for a function pointer.
    pub base: String,
    pub is_const: bool,
    pub stars: usize,
    pub length: Option<usize>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// Splits at each `separator` that is not between brackets.
pub fn split_outside(text: &str, separator: char, [open, close]: [char; 2]) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |letter| {
        depth += i32::from(letter == open) - i32::from(letter == close);
        letter == separator && depth == 0
    })
}

impl Variable {
    fn parse(text: &str) -> Self {
        let text = text.trim().to_owned();
        if let Some((_, rest)) = text.split_once("(*") {
            let name = words(rest).next().unwrap().into();
            return Self { name, text, ..Self::default() };
        }
        let parts = Vec::from_iter(words(&text).filter(|&word| word != "const"));
        let (base, name, length) = (parts[0].into(), parts[1].into(), parts.get(2).map(|size| size.parse().unwrap()));
        Self { base, name, length, is_const: text.starts_with("const"), stars: text.matches('*').count(), text }
    }

    pub fn parse_all(text: &str, separator: char) -> Vec<Self> {
        let parts = split_outside(text, separator, ['(', ')']);
        parts.filter(|part| !["", "void"].contains(&part.trim())).map(Self::parse).collect()
    }

    pub fn is(&self, base: &str, stars: usize) -> bool {
        self.base == base && self.stars == stars
    }
}

impl Function {
    /// Whether a parameter comes at or after the compute type, from where every one has a default.
    pub fn is_optional(&self, name: &str) -> bool {
        let mut from_compute = self.parameters.iter().skip_while(|parameter| !parameter.is("devblas_compute_type", 0));
        from_compute.any(|parameter| parameter.name == name)
    }
}

impl Header {
    pub fn parse(text: &str) -> Self {
        let (mut header, mut comment, mut declaration) = (Self::default(), Vec::new(), String::new());
        for line in text.lines().map(str::trim) {
            if let Some(line) = line.strip_prefix("//") {
                comment.push(line.to_owned());
            } else if let Some((name, value)) = line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
                header.constants.push((name.into(), value.into()));
            } else if line.is_empty() || line.starts_with('#') || line.contains("extern \"C\"") {
                comment.clear();
            } else {
                declaration = format!("{declaration} {line}");
                if line.ends_with(';') && declaration.contains('{') == declaration.contains('}') {
                    header.add(std::mem::take(&mut declaration).trim(), std::mem::take(&mut comment));
                }
            }
        }
        header
    }

    fn add(&mut self, declaration: &str, comment: Vec<String>) {
        let last = words(declaration).last().unwrap().to_owned();
        if let Some(rest) = declaration.strip_prefix("typedef struct {") {
            self.structs.push((last, Variable::parse_all(rest.split_once('}').unwrap().0, ';')));
        } else if declaration.starts_with("typedef struct") {
            self.handles.extend(last.starts_with("devblas_").then_some(last));
        } else if let Some(alias) = declaration.strip_prefix("typedef").map(Variable::parse) {
            if alias.base.is_empty() {
                self.callbacks.push(alias.name)
            } else {
                self.aliases.push((alias.name, alias.base))
            }
        } else if let Some(rest) = declaration.strip_prefix("devblas_status devblas_") {
            let (name, parameters) = rest.strip_suffix(");").unwrap().split_once('(').unwrap();
            self.functions.push(Function {
                name: name.into(),
                comment,
                parameters: Variable::parse_all(parameters, ','),
            });
        } else {
            assert!(declaration.contains("devblas_last_error"), "a C function must return a status: {declaration}");
        }
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.functions.iter().any(|function| function.name == name)
    }
}
