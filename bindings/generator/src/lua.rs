//! Lua: the middle of the module, which `bindings/build` puts between its hand-written parts.

use heck::{ToLowerCamelCase, ToSnakeCase};

use crate::c;
use crate::model::{Api, Method, Owner, Param, Passing, Returns, Type};
use crate::source::{NOTICE, camel_doc, emit};

/// The world's methods that keep track of items, or that follow bump.lua.
const BY_HAND: [&str; 16] = [
    "spawn",
    "remove",
    "contains",
    "count_bodies",
    "get_bodies",
    "place",
    "set_body",
    "move_by",
    "move_to",
    "check_by",
    "check_to",
    "step",
    "slide_all",
    "save",
    "restore",
    "drain_events",
];

pub fn interface(api: &Api) -> String {
    let mut out = format!("-- {NOTICE}\n-- luacheck: push no max line length, no unused args\n\n");
    emit!(out, "ffi.cdef([[\n{}]])", c::declarations(api, false));
    for item in &api.enums {
        let words = || {
            item.variants
                .iter()
                .filter_map(|variant| Some((variant.word()?, variant)))
        };
        comment(&mut out, &item.doc);
        emit!(out, "---@alias flush2d.{}", item.name);
        for (word, variant) in words() {
            emit!(out, "---| {word:?} # {}", variant.doc.join(" "));
        }
        let values: Vec<_> = words()
            .map(|(word, variant)| format!("[{word:?}] = {}", variant.value))
            .collect();
        emit!(out, "\nenum({:?}, {{ {} }})", item.name, values.join(", "));
    }
    // A blocker is the item itself, and is converted by hand.
    for item in api.structs.iter().filter(|item| item.name != "Blocker") {
        let name = &item.name;
        comment(&mut out, &item.doc);
        emit!(out, "---@class flush2d.{name}");
        let (mut writes, mut reads) = (String::new(), Vec::new());
        for field in &item.fields {
            if field.is_only_for_c() {
                emit!(writes, "  raw.{} = 1", field.name);
                continue;
            }
            let (key, raw, ty) = (
                field.name.to_lower_camel_case(),
                &field.name,
                field.ty.name(),
            );
            emit!(
                out,
                "---@field {key}{} {} {}",
                if field.is_optional { "?" } else { "" },
                annotation(&field.ty),
                field.doc.join(" ")
            );
            let is_table = matches!(field.ty, Type::Struct(_)) || ty == "Corners";
            let otherwise = match &field.ty {
                _ if !field.is_optional => String::new(),
                _ if ty == "Vector" => " or ZERO".into(),
                _ if is_table => " or NONE".into(),
                _ if ["Uint", "Long", "Layers"].contains(&ty) => format!(" or {}", field.default),
                _ => String::new(),
            };
            match is_table {
                true => emit!(
                    writes,
                    "  write.{ty}(raw.{raw}, value.{key}{otherwise}, \"{name}.{key}\", world)"
                ),
                false => emit!(
                    writes,
                    "  raw.{raw} = pass.{ty}(value.{key}{otherwise}, \"{name}.{key}\", world)"
                ),
            }
            let ty = if ty == "Long" && raw == "tag" {
                "Tag"
            } else {
                ty
            };
            reads.push(format!("{key} = read.{ty}(raw.{raw}, world)"));
        }
        if api.is_input(name) {
            let keys = item
                .shown_fields()
                .map(|field| format!("{:?}", field.name.to_lower_camel_case()));
            let check = if item.needs_keys_checked() {
                emit!(
                    out,
                    "\ncheckKeys.{name} = keyChecker({})",
                    keys.collect::<Vec<_>>().join(", ")
                );
                format!("checkKeys.{name}(value, name)")
            } else {
                format!(
                    "if type(value) ~= \"table\" then refuse(value, name, \"a table with {}\") end",
                    keys.collect::<Vec<_>>().join(", ").replace('"', "")
                )
            };
            emit!(
                out,
                "\nfunction write.{name}(raw, value, name, world)\n  {check}\n{writes}end"
            );
        }
        emit!(
            out,
            "\nfunction read.{name}(raw, world)\n  return {{ {} }}\nend",
            reads.join(", ")
        );
    }
    for owner in &api.owners {
        let name = &owner.name;
        comment(&mut out, &owner.doc);
        match owner.is_object {
            true => emit!(
                out,
                "---@class flush2d.{name}: flush2d.Object\nlocal {name} = class({name:?}, C.flush2d_{}_free)",
                name.to_snake_case()
            ),
            false => emit!(out, "local {name} = {{}}"),
        }
        if name != "Failure" {
            emit!(out, "flush2d.{name} = {name}");
        }
    }
    for owner in &api.owners {
        for method in owner
            .methods
            .iter()
            .filter(|method| owner.name != "World" || !BY_HAND.contains(&&*method.name))
        {
            write_method(&mut out, owner, method);
        }
    }
    out + "\n-- luacheck: pop\n"
}

fn comment(out: &mut String, doc: &[String]) {
    emit!(out, "\n---{}", camel_doc(doc).join("\n---"));
}

fn annotation(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.lua.into(),
        _ => format!("flush2d.{}", ty.name()),
    }
}

/// As in bump.lua, a method takes and returns these as plain numbers.
fn spread(ty: &Type) -> &'static [&'static str] {
    match ty.name() {
        "Rect" => &["x", "y", "w", "h"],
        "Vector" => &["x", "y"],
        "Cell" => &["col", "row"],
        _ => &[],
    }
}

#[derive(Default)]
struct Call {
    /// Names and types.
    params: Vec<(String, String)>,
    before: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
}

impl Call {
    fn add(
        &mut self,
        Param {
            name,
            passing,
            is_optional,
        }: &Param,
        world: &str,
    ) {
        let (name, place) = (name.to_lower_camel_case(), self.arguments.len());
        let name = if name == "body" { "item".into() } else { name };
        let mark = if *is_optional { "?" } else { "" };
        let ty = match passing {
            Passing::Value(ty) => {
                self.arguments.push(match ty {
                    Type::Object(class) => format!("handleOf({name}, {name:?}, {class})"),
                    _ => format!(
                        "pass.{}({name}{}, {name:?}, {world})",
                        ty.name(),
                        if *is_optional { " or -1" } else { "" }
                    ),
                });
                annotation(ty) + if ty.name() == "Side" { "?" } else { "" }
            }
            Passing::Pair(_, parts) => {
                for (name, _, ty) in parts {
                    self.add(
                        &Param {
                            name: name.clone(),
                            passing: Passing::Value(ty.clone()),
                            is_optional: false,
                        },
                        world,
                    );
                }
                return;
            }
            Passing::Pointer(ty) if ty.name() == "Rect" => {
                self.params.extend(
                    spread(ty)
                        .iter()
                        .map(|&part| (part.into(), "integer".into())),
                );
                return self.arguments.push("passRect(x, y, w, h)".into());
            }
            Passing::Pointer(ty) | Passing::Changed(ty) => {
                let unless_absent = if *is_optional {
                    format!("{name} and ")
                } else {
                    String::new()
                };
                self.before.push(format!(
                    "local {name}Raw = {unless_absent}passOne({:?}, {place}, {name}, {name:?}, {world})",
                    ty.name()
                ));
                self.arguments.push(format!("{name}Raw"));
                if matches!(passing, Passing::Changed(_)) {
                    self.after
                        .push(format!("copy(read.{}({name}Raw[0]), {name})", ty.name()));
                }
                annotation(ty)
            }
            Passing::Array(ty) => {
                self.before
                    .extend(is_optional.then(|| format!("{name} = {name} or NONE")));
                self.arguments.extend([
                    format!(
                        "passMany({:?}, {place}, {name}, {name:?}, {world})",
                        ty.name()
                    ),
                    format!("#{name}"),
                ]);
                annotation(ty) + "[]"
            }
            Passing::Text => {
                self.arguments.push(format!(
                    "{}pass.Text({name}, {name:?})",
                    if *is_optional {
                        format!("{name} and ")
                    } else {
                        String::new()
                    }
                ));
                "string".into()
            }
            Passing::Bytes => {
                self.arguments
                    .extend([format!("pass.Bytes({name}, {name:?})"), format!("#{name}")]);
                "string".into()
            }
        };
        self.params.push((name, ty + mark));
    }

    /// Adds the result's arguments, and gives its types and the expression that reads it.
    fn finish(&mut self, returns: &Returns, world: &str) -> (Vec<String>, String) {
        match returns {
            Returns::Nothing => Default::default(),
            Returns::Value(ty) => {
                self.before.push(format!(
                    "local result = scratch({:?}, RESULT, 1)",
                    c::name(ty)
                ));
                self.arguments.push("result".into());
                match (ty, spread(ty)) {
                    (Type::Object(name), _) => {
                        (vec![annotation(ty)], format!("adopt({name}, result[0])"))
                    }
                    (_, []) => (
                        vec![annotation(ty)],
                        format!("read.{}(result[0], {world})", ty.name()),
                    ),
                    (_, parts) => {
                        let reads: Vec<_> = parts
                            .iter()
                            .map(|part| format!("result[0].{part}"))
                            .collect();
                        (vec!["integer".into(); parts.len()], reads.join(", "))
                    }
                }
            }
            Returns::List(ty) => {
                let raw = c::name(ty);
                self.arguments.extend([
                    format!("scratch({raw:?}, RESULT, ROOM)"),
                    "ROOM".into(),
                    "count".into(),
                ]);
                (
                    vec![annotation(ty) + "[]", "integer".into()],
                    format!("readList({raw:?}, read.{}, {world})", ty.name()),
                )
            }
            Returns::Text | Returns::Lines => {
                self.arguments
                    .extend(["nil", "0", "count"].map(String::from));
                match returns {
                    Returns::Text => (vec!["string".into()], "readText()".into()),
                    _ => (vec!["string[]".into()], "readLines()".into()),
                }
            }
        }
    }
}

fn write_method(out: &mut String, owner: &Owner, method: &Method) {
    let is_on_self = owner.is_object && method.has_self;
    let world = if is_on_self { "self" } else { "nil" };
    let mut call = Call::default();
    call.before
        .extend(is_on_self.then(|| format!("checkSelf(self, {})", owner.name)));
    call.arguments
        .extend(is_on_self.then(|| "self.handle".into()));
    for param in &method.params[usize::from(is_on_self)..] {
        call.add(param, world);
    }
    let (mut returns, result) = call.finish(&method.returns, world);
    if method.may_return_nothing {
        call.arguments.push("found".into());
        call.after
            .push("if not found[0] then return nil end".into());
        returns.iter_mut().for_each(|ty| ty.push('?'));
    }
    let mut body = call.before;
    let code = format!("C.{}({})", method.symbol, call.arguments.join(", "));
    if method.doc.join(" ").contains("can be blocked") {
        returns = ["true?", "string?", "flush2d.Blocker"]
            .map(String::from)
            .into();
        body.push(format!("return verdict({code}, self)"));
    } else {
        body.push(format!("check({code})"));
        body.extend(call.after);
        body.extend((!result.is_empty()).then(|| format!("return {result}")));
    }
    comment(out, &method.doc);
    for (name, ty) in &call.params {
        emit!(out, "---@param {name} {ty}");
    }
    if !returns.is_empty() {
        emit!(out, "---@return {}", returns.join(", "));
    }
    let params: Vec<_> = call.params.into_iter().map(|(name, _)| name).collect();
    let (separator, name) = (
        if is_on_self { ':' } else { '.' },
        method.name.to_lower_camel_case(),
    );
    emit!(
        out,
        "function {}{separator}{name}({})\n  {}\nend",
        owner.name,
        params.join(", "),
        body.join("\n  ")
    );
}
