//! TypeScript: the types, their reading and writing in WebAssembly's memory, and the methods.

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase};

use crate::model::{
    Api, Field, Method, Owner, Param, Passing, Raw, Returns, Struct, Type, Variant,
};
use crate::source::{NOTICE, block_comment, camel_doc, emit};

/// `Step` calls these, over arrays of its own.
const BY_HAND: [&str; 2] = ["flush2d_world_step", "flush2d_world_slide_all"];

/// `Fraction` is a class, which makes its bigints only when they are asked for.
fn generated_structs(api: &Api) -> impl Iterator<Item = &Struct> {
    api.structs.iter().filter(|item| item.name != "Fraction")
}

fn has_optional_fields(api: &Api, ty: &Type) -> bool {
    api.fields(ty)
        .iter()
        .any(|field| field.is_optional || has_optional_fields(api, &field.ty))
}

/// A blocker that is nothing is itself null, so its kind never is.
fn variants<'a>(api: &'a Api, name: &str) -> &'a [Variant] {
    &api.variants(name)[usize::from(name == "BlockerKind")..]
}

fn output(api: &Api, ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.typescript.into(),
        Type::Enum(name) if variants(api, name)[0].word().is_none() => format!("{name} | null"),
        _ => ty.name().into(),
    }
}

fn input(api: &Api, ty: &Type) -> String {
    match ty {
        _ if ty.is("Sides") => "Side | readonly Side[]".into(),
        _ if has_optional_fields(api, ty) => format!("{}Init", ty.name()),
        _ => output(api, ty),
    }
}

/// The names of the types that `text` uses.
fn import_types(api: &Api, text: &str, except: &[&str]) -> String {
    let structs =
        generated_structs(api).flat_map(|item| [item.name.clone(), format!("{}Init", item.name)]);
    let all = api
        .enums
        .iter()
        .map(|item| item.name.clone())
        .chain(structs)
        .chain(["BodyId".into()]);
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with(['/', '*']));
    let words: Vec<_> = code
        .flat_map(|line| line.split('"').step_by(2))
        .flat_map(|part| part.split(|c: char| !c.is_alphanumeric()))
        .collect();
    let used: Vec<_> = all
        .filter(|name| words.contains(&name.as_str()) && !except.contains(&name.as_str()))
        .collect();
    format!("import type {{ {} }} from \"./types.js\";", used.join(", "))
}

pub fn types(api: &Api) -> String {
    let mut out = format!("// {NOTICE}\n\nimport type {{ Fraction }} from \"../fraction.js\";\n\n");
    emit!(
        out,
        "/** A body's handle, the same on every machine. Compare it with `===`, or use it as a key. */"
    );
    emit!(out, "export type BodyId = bigint;");
    for item in &api.enums {
        let words = || {
            item.variants
                .iter()
                .filter_map(|variant| Some((variant.word()?, variant.doc.join(" "))))
        };
        let meanings = words().map(|(word, doc)| format!("- `{word}`: {doc}"));
        out.push('\n');
        block_comment(
            &mut out,
            "",
            &item.doc.iter().cloned().chain(meanings).collect::<Vec<_>>(),
        );
        emit!(
            out,
            "export type {} = {};",
            item.name,
            words()
                .map(|(word, _)| format!("{word:?}"))
                .collect::<Vec<_>>()
                .join(" | ")
        );
    }
    for item in generated_structs(api) {
        let mut interface = |suffix: &str, member: &dyn Fn(&Field) -> String| {
            out.push('\n');
            block_comment(&mut out, "", &item.doc);
            emit!(out, "export interface {}{suffix} {{", item.name);
            for field in item.shown_fields() {
                block_comment(&mut out, "  ", &field.doc);
                emit!(
                    out,
                    "  {}{};",
                    field.name.to_lower_camel_case(),
                    member(field)
                );
            }
            emit!(out, "}}");
        };
        interface("", &|field| {
            let or_null = if field.is_maybe_blocker() {
                " | null"
            } else {
                ""
            };
            format!(": {}{or_null}", output(api, &field.ty))
        });
        if has_optional_fields(api, &item.ty()) {
            interface("Init", &|field| {
                format!(
                    "{}: {}",
                    if field.is_optional { "?" } else { "" },
                    input(api, &field.ty)
                )
            });
        }
    }
    out
}

fn default(api: &Api, ty: &Type, number: u32) -> String {
    match ty {
        Type::Enum(name) => variants(api, name)[0]
            .word()
            .map_or("null".into(), |word| format!("{word:?}")),
        Type::Struct(name) => format!("new{name}()"),
        _ => match ty.name() {
            "Long" | "BodyId" => "0n".into(),
            "MaybeBodyId" => "null".into(),
            "Flag" => "false".into(),
            "Sides" | "Corners" => "scalar.NONE".into(),
            _ => number.to_string(),
        },
    }
}

/// The function that does something to a type, from a module that knows the codecs as `codecs`.
fn codec(verb: &str, ty: &Type, codecs: &str) -> String {
    let module = if matches!(ty, Type::Scalar(_)) {
        "scalar."
    } else {
        codecs
    };
    format!("{module}{verb}{}", ty.name())
}

pub fn codecs(api: &Api) -> String {
    let mut out = String::new();
    for item in &api.enums {
        let (name, ty) = (&item.name, output(api, &Type::Enum(item.name.clone())));
        let variants = variants(api, name);
        let word = |place: usize| {
            variants[place]
                .word()
                .map_or("null".into(), |word| format!("{word:?}"))
        };
        emit!(
            out,
            "\nexport function pass{name}(value: {ty}, name: string): number {{\n  switch (value) {{"
        );
        for (place, variant) in variants.iter().enumerate() {
            emit!(out, "    case {}: return {};", word(place), variant.value);
        }
        let choices: Vec<_> = item
            .variants
            .iter()
            .filter_map(|variant| variant.word())
            .collect();
        emit!(
            out,
            "    default: return scalar.refuse(value, name, \"one of {}\");\n  }}\n}}",
            choices.join(", ")
        );
        emit!(
            out,
            "\nexport function write{name}(at: number, value: {ty}, name: string): void {{\n  scalar.writeInt(at, pass{name}(value, name), name);\n}}"
        );
        emit!(
            out,
            "\nexport function to{name}(value: number): {ty} {{\n  switch (value) {{"
        );
        for (place, variant) in variants.iter().enumerate().skip(1) {
            emit!(out, "    case {}: return {};", variant.value, word(place));
        }
        emit!(out, "    default: return {};\n  }}\n}}", word(0));
        emit!(
            out,
            "\nexport function read{name}(at: number): {ty} {{\n  return to{name}(scalar.readInt(at));\n}}"
        );
    }
    for item in generated_structs(api) {
        let (name, (offsets, size)) = (&item.name, api.layout(&item.ty()));
        emit!(
            out,
            "\nexport const {}_BYTES = {size};",
            name.to_shouty_snake_case()
        );
        let fields = || {
            item.fields
                .iter()
                .zip(&offsets)
                .map(|(field, offset)| (field, field.name.to_lower_camel_case(), offset))
        };
        let shown = || fields().filter(|(field, ..)| !field.is_only_for_c());
        let defaults: Vec<_> = shown()
            .map(|(field, key, _)| match field.is_maybe_blocker() {
                true => format!("{key}: null"),
                false => format!("{key}: {}", default(api, &field.ty, field.default)),
            })
            .collect();
        emit!(
            out,
            "\nexport function new{name}(): {name} {{\n  return {{ {} }};\n}}",
            defaults.join(", ")
        );
        if api.is_input(name) {
            let keys: Vec<_> = shown().map(|(_, key, _)| key).collect();
            emit!(out, "\nexport const default{name}: {name} = new{name}();");
            if item.needs_keys_checked() {
                emit!(out, "const keysOf{name} = new scalar.Keys(default{name});");
            }
            emit!(
                out,
                "\nexport function write{name}(at: number, value: {}, name: string): void {{",
                input(api, &item.ty())
            );
            if item.needs_keys_checked() {
                emit!(
                    out,
                    "  if (value !== default{name} && value !== keysOf{name}.passed) keysOf{name}.check(value, name);"
                );
            } else {
                emit!(
                    out,
                    "  if (typeof value !== \"object\" || value === null) scalar.refuse(value, name, \"an object with {}\");",
                    keys.join(", ")
                );
            }
            for (field, key, offset) in fields() {
                if field.is_only_for_c() {
                    emit!(out, "  scalar.writeInt(at + {offset}, 1, name);");
                    continue;
                }
                let otherwise = match &field.ty {
                    _ if !field.is_optional => String::new(),
                    Type::Struct(held) => format!(" ?? default{held}"),
                    ty => format!(" ?? {}", default(api, ty, field.default)),
                };
                emit!(
                    out,
                    "  {}(at + {offset}, value.{key}{otherwise}, \"{name}.{key}\");",
                    codec("write", &field.ty, "")
                );
            }
            emit!(out, "}}");
        }
        emit!(
            out,
            "\nexport function read{name}(at: number, into: {name} = new{name}()): {name} {{"
        );
        for (field, key, offset) in shown() {
            match &field.ty {
                _ if field.is_maybe_blocker() => emit!(
                    out,
                    "  into.{key} = readMaybeBlocker(at + {offset}, into, into.{key});"
                ),
                Type::Struct(held) => emit!(out, "  read{held}(at + {offset}, into.{key});"),
                ty => emit!(
                    out,
                    "  into.{key} = {}(at + {offset});",
                    codec("read", ty, "")
                ),
            }
        }
        emit!(out, "  return into;\n}}");
    }
    format!(
        "// {NOTICE}\n\nimport {{ readMaybeBlocker }} from \"../blocker.js\";\nimport {{ newFraction, readFraction }} from \"../fraction.js\";\nimport * as scalar from \"../scalars.js\";\n{}\n{out}",
        import_types(api, &out, &[])
    )
}

pub fn functions(api: &Api) -> String {
    let mut out = format!("// {NOTICE}\n\nexport interface Functions {{\n");
    for owner in &api.owners {
        if owner.is_object {
            emit!(
                out,
                "  flush2d_{}_free(handle: number): number;",
                owner.name.to_snake_case()
            );
        }
        for method in &owner.methods {
            let params = method
                .raw_params()
                .into_iter()
                .map(|(name, raw)| match raw {
                    Raw::Value(ty) if ty.is("u64") || ty.is("BodyId") => format!("{name}: bigint"),
                    _ => format!("{name}: number"),
                });
            emit!(
                out,
                "  {}({}): number;",
                method.symbol,
                params.collect::<Vec<_>>().join(", ")
            );
        }
    }
    emit!(out, "}}");
    out
}

pub fn methods(api: &Api) -> String {
    let (mut out, mut groups) = (String::new(), Vec::new());
    // `check` turns a failure into an exception.
    for owner in api.owners.iter().filter(|owner| owner.name != "Failure") {
        let name = &owner.name;
        out.push('\n');
        if api.find_struct(name).is_some() {
            groups.push(name.as_str());
            block_comment(&mut out, "", &owner.doc);
            emit!(out, "export type {name} = types.{name};");
        }
        block_comment(&mut out, "", &owner.doc);
        if owner.is_object {
            emit!(out, "export class {name} extends NativeObject {{");
            emit!(
                out,
                "  /** @internal */\n  static free(handle: number): number {{\n    return wasm.flush2d_{}_free(handle);\n  }}",
                name.to_snake_case()
            );
            if !owner.methods.iter().any(Method::is_constructor) {
                emit!(out, "\n  private constructor() {{\n    super();\n  }}");
            }
        } else {
            emit!(out, "export const {name} = {{");
        }
        for method in owner
            .methods
            .iter()
            .filter(|method| !BY_HAND.contains(&&*method.symbol))
        {
            write_method(&mut out, api, owner, method);
        }
        emit!(out, "}}{}", if owner.is_object { "" } else { ";" });
    }
    let imports = "import { check } from \"../check.js\";\nimport { LIST_BYTES, type List, listFor, readLines, readList, readText } from \"../list.js\";\n\
        import { reserve, wasm } from \"../memory.js\";\nimport { NativeObject, adopt, handleOf } from \"../object.js\";\n\
        import * as scalar from \"../scalars.js\";\nimport * as codec from \"./codecs.js\";\nimport type * as types from \"./types.js\";";
    format!(
        "// {NOTICE}\n\n{imports}\n{}\n\nexport type * from \"./types.js\";\n{out}",
        import_types(api, &out, &groups)
    )
}

/// The parts of a method's text. Arguments of a fixed size lie first in the scratch memory, from `at`.
#[derive(Default)]
struct Call {
    params: Vec<String>,
    before: Vec<String>,
    writes: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
    fixed: usize,
    /// The sizes of the arrays and strings, which follow.
    sizes: Vec<String>,
}

impl Call {
    fn place(&mut self, size: usize) -> String {
        let place = format!("at + {}", self.fixed);
        self.fixed += size.next_multiple_of(8);
        place
    }

    fn place_array(&mut self, size: String) -> String {
        let place = ["arrays".to_owned()]
            .iter()
            .chain(&self.sizes)
            .cloned()
            .collect::<Vec<_>>()
            .join(" + ");
        self.sizes.push(format!("scalar.padded({size})"));
        place
    }

    fn add(
        &mut self,
        api: &Api,
        Param {
            name,
            passing,
            is_optional,
        }: &Param,
    ) {
        let name = name.to_lower_camel_case();
        // Plain JavaScript leaves an argument out with null, too.
        let (mark, unless_absent) = if *is_optional {
            ("?", format!("{name} == null ? 0 : "))
        } else {
            Default::default()
        };
        match passing {
            Passing::Value(ty) => {
                self.params
                    .push(format!("{name}{mark}: {}", input(api, ty)));
                self.before
                    .extend(is_optional.then(|| format!("{name} ??= 0xffffffff;")));
                self.arguments.push(match ty {
                    Type::Object(_) => format!("handleOf({name}, {name:?})"),
                    _ => format!("{}({name}, {name:?})", codec("pass", ty, "codec.")),
                });
            }
            Passing::Pair(_, parts) => {
                for (name, _, ty) in parts {
                    self.add(
                        api,
                        &Param {
                            name: name.clone(),
                            passing: Passing::Value(ty.clone()),
                            is_optional: false,
                        },
                    );
                }
            }
            Passing::Pointer(ty) | Passing::Changed(ty) => {
                let (place, held) = (self.place(api.size(ty)), ty.name());
                self.params
                    .push(format!("{name}{mark}: {}", input(api, ty)));
                let condition = if *is_optional {
                    format!("if ({name} != null) ")
                } else {
                    String::new()
                };
                self.writes.push(format!(
                    "{condition}codec.write{held}({place}, {name}, {name:?});"
                ));
                if matches!(passing, Passing::Changed(_)) {
                    self.after
                        .push(format!("codec.read{held}({place}, {name});"));
                }
                self.arguments.push(unless_absent + &place);
            }
            Passing::Array(ty) => {
                let size = api.size(ty);
                let place = self.place_array(format!("{name}.length * {size}"));
                self.params
                    .push(format!("{name}{mark}: readonly {}[]", input(api, ty)));
                self.before
                    .extend(is_optional.then(|| format!("{name} ??= scalar.NONE;")));
                self.before
                    .push(format!("scalar.checkArray({name}, {name:?});"));
                self.writes.push(format!(
                    "scalar.writeArray({place}, {name}, {size}, codec.write{}, \"an item of {name}\");",
                    ty.name()
                ));
                self.arguments.extend([place, format!("{name}.length")]);
            }
            Passing::Text => {
                let place = self.place_array(format!("{name}Bytes.length"));
                self.params.push(format!("{name}{mark}: string"));
                self.before.push(format!(
                    "const {name}Bytes = scalar.encode({name}{}, {name:?});",
                    if *is_optional { " ?? \"\"" } else { "" }
                ));
                self.writes
                    .push(format!("scalar.writeBytes({place}, {name}Bytes);"));
                self.arguments.push(unless_absent + &place);
            }
            Passing::Bytes => {
                let place = self.place_array(format!("{name}View.length"));
                self.params
                    .push(format!("{name}: Uint8Array | ArrayBuffer | string"));
                self.before.push(format!(
                    "const {name}View = scalar.toBytes({name}, {name:?});"
                ));
                self.writes
                    .push(format!("scalar.writeBytes({place}, {name}View);"));
                self.arguments.extend([place, format!("{name}View.length")]);
            }
        }
    }

    /// Adds the result's arguments, and gives its type and the expression that reads it.
    fn finish(&mut self, api: &Api, returns: &Returns) -> (String, String) {
        match returns {
            Returns::Nothing => ("void".into(), String::new()),
            Returns::Value(ty) => {
                let (place, name) = (self.place(api.size(ty)), output(api, ty));
                self.arguments.push(place.clone());
                let read = match ty {
                    Type::Object(_) => format!("adopt({name}, scalar.readInt({place}))"),
                    Type::Struct(_) => {
                        self.params.push(format!("into?: {name}"));
                        format!("codec.read{name}({place}, into ?? undefined)")
                    }
                    _ => format!("{}({place})", codec("read", ty, "codec.")),
                };
                (name, read)
            }
            Returns::List(ty) => {
                let (count, size, list) = (
                    self.place(4),
                    api.size(ty),
                    format!("List<{}>", output(api, ty)),
                );
                let items = self.place_array("LIST_BYTES".into());
                self.params.push(format!("into?: {list}"));
                self.before.push("into = listFor(into);".into());
                self.arguments.extend([
                    items.clone(),
                    format!("(LIST_BYTES / {size}) | 0"),
                    count.clone(),
                ]);
                (
                    list,
                    format!(
                        "readList({items}, scalar.readInt({count}), {size}, {}, into)",
                        codec("read", ty, "codec.")
                    ),
                )
            }
            Returns::Text | Returns::Lines => {
                let count = self.place(4);
                self.arguments
                    .extend(["0".into(), "0".into(), count.clone()]);
                let (ty, read) = match returns {
                    Returns::Text => ("string", "readText"),
                    _ => ("string[]", "readLines"),
                };
                (ty.into(), format!("{read}(scalar.readInt({count}))"))
            }
        }
    }
}

fn write_method(out: &mut String, api: &Api, owner: &Owner, method: &Method) {
    let mut call = Call::default();
    let is_on_this = owner.is_object && method.has_self;
    call.arguments
        .extend(is_on_this.then(|| "this.handle".into()));
    for param in &method.params[usize::from(is_on_this)..] {
        call.add(api, param);
    }
    let (mut returns, mut result) = call.finish(api, &method.returns);
    if method.may_return_nothing {
        let found = call.place(1);
        (returns, result) = (
            returns + " | null",
            format!("scalar.readBool({found}) ? {result} : null"),
        );
        call.arguments.push(found);
    }

    let (name, params) = (method.name.to_lower_camel_case(), call.params.join(", "));
    let mut body = call.before;
    if call.fixed > 0 || !call.sizes.is_empty() {
        let sizes: String = call.sizes.iter().map(|size| format!(" + {size}")).collect();
        body.push(format!("const at = reserve({}{sizes});", call.fixed));
        body.extend((!sizes.is_empty()).then(|| format!("const arrays = at + {};", call.fixed)));
    }
    body.extend(call.writes);
    body.push(format!(
        "check(wasm.{}({}));",
        method.symbol,
        call.arguments.join(", ")
    ));
    body.extend(call.after);
    let head = if method.is_constructor() {
        body.insert(0, "super();".into());
        body.push(format!(
            "this.own(scalar.readInt(at + {}), {}.free);",
            call.fixed - 8,
            owner.name
        ));
        format!("constructor({params})")
    } else {
        body.extend((!result.is_empty()).then(|| format!("return {result};")));
        format!(
            "{}{name}({params}): {returns}",
            if owner.is_object && !method.has_self {
                "static "
            } else {
                ""
            }
        )
    };
    out.push('\n');
    block_comment(out, "  ", &camel_doc(&method.doc));
    emit!(
        out,
        "  {head} {{\n    {}\n  }}{}",
        body.join("\n    "),
        if owner.is_object { "" } else { "," }
    );
}
