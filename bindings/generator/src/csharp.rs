//! C#: the types, the methods and their imports.
//!
//! A struct's `default` is all zeros, and must mean the library's defaults. So a field is stored XORed
//! with its default, and `Flipped` turns a struct into the C layout or back.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use crate::model::{Api, Method, Owner, Param, Passing, Raw, Returns, Struct, Type};
use crate::source::{NOTICE, camel_doc, emit};

/// `Step` calls the first, over arrays of its own, and has no use for the second. A `ulong` needs no halves.
const LEFT_OUT: [&str; 3] = [
    "flush2d_world_step",
    "flush2d_world_slide_all",
    "flush2d_world_checksum_halves",
];

/// `Values.cs` gives these a shorter `ToString`.
const PRINTED_BY_HAND: [&str; 4] = ["Vector", "Rect", "Cell", "Blocker"];

/// Unity, Godot and .NET have types of the plainer names.
fn renamed(name: &str) -> &str {
    match name {
        "Vector" => "IntVector",
        "Rect" => "IntRect",
        "Material" => "CellMaterial",
        "Tile" => "TerrainTile",
        "Terrain" => "CellTerrain",
        "Side" => "BoxSide",
        "Scale" => "UnitScale",
        "Outline" => "Outlines",
        "Code" => "ErrorCode",
        name => name,
    }
}

fn name(ty: &Type) -> &str {
    match ty {
        Type::Scalar(scalar) => scalar.csharp,
        _ => renamed(ty.name()),
    }
}

fn summary(out: &mut String, indent: &str, doc: &[String]) {
    let text = camel_doc(doc).join(&format!("\n{indent}/// "));
    let parts = text.split('`').enumerate().map(|(place, part)| {
        if place % 2 == 1 {
            format!("<c>{part}</c>")
        } else {
            part.into()
        }
    });
    emit!(
        out,
        "{indent}/// <summary>{}</summary>",
        parts.collect::<String>()
    );
}

fn file(usings: &str, body: &str) -> String {
    format!("// {NOTICE}\n\n#nullable enable\n{usings}\n\nnamespace Flush2D\n{{{body}}}\n")
}

pub fn types(api: &Api) -> String {
    let mut out = String::new();
    for item in &api.enums {
        out.push('\n');
        summary(&mut out, "    ", &item.doc);
        let flags = if item.name == "Side" {
            "    [Flags]\n"
        } else {
            ""
        };
        emit!(
            out,
            "{flags}    public enum {}\n    {{",
            renamed(&item.name)
        );
        for variant in &item.variants {
            summary(&mut out, "        ", &variant.doc);
            emit!(out, "        {} = {},", variant.name, variant.value);
        }
        emit!(out, "    }}");
    }
    for item in &api.structs {
        write_struct(&mut out, api, item);
    }
    file("using System;\nusing System.Runtime.InteropServices;", &out)
}

fn write_struct(out: &mut String, api: &Api, item: &Struct) {
    let own = renamed(&item.name);
    out.push('\n');
    summary(out, "    ", &item.doc);
    emit!(
        out,
        "    [StructLayout(LayoutKind.Sequential)]\n    public partial struct {own}\n    {{"
    );
    let mut flips = Vec::new();
    for field in &item.fields {
        let (ty, public, private) = (
            name(&field.ty),
            field.name.to_upper_camel_case(),
            format!("_{}", field.name.to_lower_camel_case()),
        );
        let default = field.default;
        let accessors = match default {
            0 if field.ty.is("Flag") => Some(format!(
                "readonly get => {private} != 0; set => {private} = value ? 1u : 0u;"
            )),
            0 => None,
            _ => Some(format!(
                "readonly get => {private} ^ {default}u; set => {private} = value ^ {default}u;"
            )),
        };
        if accessors.is_some() {
            emit!(out, "        private uint {private};");
        }
        if !field.is_only_for_c() {
            summary(out, "        ", &field.doc);
            emit!(
                out,
                "        public {ty} {public}{}",
                accessors.map_or(";".into(), |accessors| format!(" {{ {accessors} }}"))
            );
        }
        flips.extend((default != 0).then(|| format!("copy.{private} ^= {default}u;")));
        flips.extend(
            api.has_defaults(&field.ty)
                .then(|| format!("copy.{public} = {public}.Flipped();")),
        );
    }
    let required = item.fields.iter().filter(|field| !field.is_optional);
    if (1..=4).contains(&required.clone().count()) {
        let params: Vec<_> = required
            .clone()
            .map(|field| format!("{} {}", name(&field.ty), field.name.to_lower_camel_case()))
            .collect();
        emit!(
            out,
            "\n        /// <summary>From the parts that have no default.</summary>"
        );
        emit!(
            out,
            "        public {own}({}) : this()\n        {{",
            params.join(", ")
        );
        for field in required {
            emit!(
                out,
                "            {} = {};",
                field.name.to_upper_camel_case(),
                field.name.to_lower_camel_case()
            );
        }
        emit!(out, "        }}");
    }
    if !PRINTED_BY_HAND.contains(&&*item.name) {
        let names = item
            .shown_fields()
            .map(|field| field.name.to_upper_camel_case());
        let parts: Vec<_> = names.map(|name| format!("{name} = {{{name}}}")).collect();
        emit!(out, "\n        /// <inheritdoc/>");
        emit!(
            out,
            "        public override readonly string ToString() => $\"{own} {{{{ {} }}}}\";",
            parts.join(", ")
        );
    }
    if !flips.is_empty() {
        emit!(
            out,
            "\n        internal readonly {own} Flipped()\n        {{\n            var copy = this;"
        );
        emit!(
            out,
            "            {}\n            return copy;\n        }}",
            flips.join("\n            ")
        );
    }
    emit!(out, "    }}");
}

pub fn methods(api: &Api) -> String {
    let (mut out, mut imports) = (String::new(), String::new());
    let mut import = |symbol: &str, params: String| {
        emit!(
            imports,
            "        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"
        );
        emit!(
            imports,
            "        internal static extern ErrorCode {symbol}({params});"
        );
    };
    for owner in &api.owners {
        let own = renamed(&owner.name);
        out.push('\n');
        if api.find_struct(&owner.name).is_some() {
            emit!(out, "    public partial struct {own}\n    {{");
        } else if owner.is_object {
            let free = format!("flush2d_{}_free", owner.name.to_snake_case());
            summary(&mut out, "    ", &owner.doc);
            emit!(
                out,
                "    public sealed partial class {own} : NativeObject\n    {{"
            );
            emit!(
                out,
                "        internal {own}(Adopted adopted) => Handle = adopted.Handle;\n"
            );
            emit!(
                out,
                "        private protected override ErrorCode Free(uint handle) => Native.{free}(handle);"
            );
            import(&free, "uint handle".into());
        } else {
            summary(&mut out, "    ", &owner.doc);
            emit!(
                out,
                "    {} static class {own}\n    {{",
                if own == "Failure" {
                    "internal"
                } else {
                    "public"
                }
            );
        }
        for method in &owner.methods {
            let params = method.raw_params().into_iter().map(|(param, raw)| {
                let raw_name = |ty: &Type| match ty {
                    Type::Object(_) => "uint".to_owned(),
                    _ if ty.is("bool") => "byte".into(),
                    _ => name(ty).into(),
                };
                match raw {
                    Raw::Value(ty) => format!("{} {param}", raw_name(&ty)),
                    Raw::In(ty) | Raw::Out(ty) => format!("ref {} {param}", raw_name(&ty)),
                    Raw::InText | Raw::InBytes | Raw::OutText => format!("byte[]? {param}"),
                }
            });
            import(&method.symbol, params.collect::<Vec<_>>().join(", "));
            if !LEFT_OUT.contains(&&*method.symbol) {
                write_method(&mut out, api, owner, method);
            }
        }
        emit!(out, "    }}");
    }
    emit!(
        out,
        "\n    internal static partial class Native\n    {{\n{imports}    }}"
    );
    file(
        "using System;\nusing System.Collections.Generic;\nusing System.Runtime.InteropServices;",
        &out,
    )
}

#[derive(Default)]
struct Call {
    params: Vec<String>,
    optional_params: Vec<String>,
    before: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
}

fn flipped(api: &Api, ty: &Type) -> &'static str {
    if api.has_defaults(ty) {
        ".Flipped()"
    } else {
        ""
    }
}

impl Call {
    fn add(&mut self, api: &Api, param: &Param, is_this: bool) {
        let (raw, place) = (param.name.to_upper_camel_case(), self.arguments.len());
        let own = if is_this {
            "this".into()
        } else {
            param.name.to_lower_camel_case()
        };
        let (ty, default) = match &param.passing {
            Passing::Value(Type::Object(ty)) => {
                self.arguments.push(if is_this {
                    "Handle".into()
                } else {
                    format!("Native.Present({own}, nameof({own})).Handle")
                });
                // Or its finalizer could run during the call.
                self.after.push(format!("GC.KeepAlive({own});"));
                (renamed(ty).into(), "")
            }
            Passing::Value(ty) => {
                self.arguments.push(if ty.is("bool") {
                    format!("(byte)({own} ? 1 : 0)")
                } else {
                    own.clone()
                });
                (name(ty).into(), "uint.MaxValue")
            }
            Passing::Pair(ty, parts) => {
                self.arguments.extend(
                    parts
                        .iter()
                        .map(|(_, field, _)| format!("{own}.{}", field.to_upper_camel_case())),
                );
                (renamed(ty).into(), "")
            }
            Passing::Pointer(ty) => {
                self.before
                    .push(format!("var raw{raw} = {own}{};", flipped(api, ty)));
                self.arguments.push(format!("ref raw{raw}"));
                (name(ty).into(), "default")
            }
            Passing::Changed(ty) => {
                self.arguments.push(format!("ref {own}"));
                (format!("ref {}", name(ty)), "")
            }
            Passing::Array(ty) => {
                let list = if param.is_optional {
                    format!("{own} ??= Array.Empty<{}>()", name(ty))
                } else {
                    format!("Native.Present({own}, nameof({own}))")
                };
                self.before.push(format!(
                    "var raw{raw} = Scratch<{}>.Input({place}, ({list}).Count);",
                    name(ty)
                ));
                self.before.push(format!(
                    "for (var i = 0; i < {own}.Count; i++) raw{raw}[i] = {own}[i]{};",
                    flipped(api, ty)
                ));
                self.arguments
                    .extend([format!("ref raw{raw}[0]"), format!("(uint){own}.Count")]);
                (
                    format!(
                        "IReadOnlyList<{}>{}",
                        name(ty),
                        if param.is_optional { "?" } else { "" }
                    ),
                    "null",
                )
            }
            Passing::Text => {
                let unless_absent = if param.is_optional {
                    format!("{own} is null ? null : ")
                } else {
                    String::new()
                };
                self.arguments.push(format!(
                    "{unless_absent}Native.Encode({own}, nameof({own}))"
                ));
                (
                    if param.is_optional {
                        "string?"
                    } else {
                        "string"
                    }
                    .into(),
                    "null",
                )
            }
            Passing::Bytes => {
                self.arguments.extend([
                    format!("Native.Present({own}, nameof({own}))"),
                    format!("(uint){own}.Length"),
                ]);
                ("byte[]".into(), "")
            }
        };
        if param.is_optional {
            self.optional_params.push(format!("{ty} {own} = {default}"));
        } else if !is_this {
            self.params.push(format!("{ty} {own}"));
        }
    }

    /// Adds the result's arguments, and gives its type and the expression that reads it.
    fn finish(&mut self, api: &Api, returns: &Returns) -> (String, String) {
        match returns {
            Returns::Nothing => ("void".into(), String::new()),
            Returns::Value(ty) => {
                let (raw, read) = match ty {
                    Type::Object(own) => {
                        ("uint", format!("new {}(new Adopted(result))", renamed(own)))
                    }
                    _ if ty.is("bool") => ("byte", "result != 0".into()),
                    _ => (name(ty), format!("result{}", flipped(api, ty))),
                };
                self.before.push(format!("{raw} result = default;"));
                self.arguments.push("ref result".into());
                (name(ty).into(), read)
            }
            Returns::List(ty) => {
                self.params.push(format!("List<{}> results", name(ty)));
                self.before
                    .push("Native.Present(results, nameof(results));".into());
                self.before.extend([
                    format!("var items = Scratch<{}>.Output;", name(ty)),
                    "uint count = 0;".into(),
                ]);
                self.arguments
                    .extend(["ref items[0]", "(uint)items.Length", "ref count"].map(String::from));
                self.after.extend([
                    format!("items = Scratch<{}>.WithRest(count);", name(ty)),
                    "results.Clear();".into(),
                ]);
                self.after.push(format!(
                    "for (var i = 0; i < count; i++) results.Add(items[i]{});",
                    flipped(api, ty)
                ));
                (format!("List<{}>", name(ty)), "results".into())
            }
            Returns::Text | Returns::Lines => {
                self.before.push("uint count = 0;".into());
                self.arguments
                    .extend(["null", "0", "ref count"].map(String::from));
                match returns {
                    Returns::Text => ("string".into(), "Native.Text(count)".into()),
                    _ => ("string[]".into(), "Native.Lines(count)".into()),
                }
            }
        }
    }
}

fn write_method(out: &mut String, api: &Api, owner: &Owner, method: &Method) {
    let mut call = Call::default();
    for (place, param) in method.params.iter().enumerate() {
        call.add(api, param, method.has_self && place == 0);
    }
    let (mut returns, mut result) = call.finish(api, &method.returns);
    if method.may_return_nothing {
        call.before.push("byte found = 0;".into());
        call.arguments.push("ref found".into());
        (returns, result) = (returns + "?", format!("found == 0 ? null : {result}"));
    }
    let params = [call.params, call.optional_params].concat().join(", ");
    let mut body = call.before;
    body.push(format!(
        "Native.Check(Native.{}({}));",
        method.symbol,
        call.arguments.join(", ")
    ));
    body.extend(call.after);
    let head = if method.is_constructor() {
        body.push("Handle = result;".into());
        format!("{}({params})", renamed(&owner.name))
    } else {
        body.extend((!result.is_empty()).then(|| format!("return {result};")));
        let modifier = match method.params.first().map(|param| &param.passing) {
            _ if !method.has_self => "static ",
            Some(Passing::Pointer(_)) => "readonly ",
            _ => "",
        };
        format!(
            "{modifier}{returns} {}({params})",
            method.name.to_upper_camel_case()
        )
    };
    out.push('\n');
    summary(out, "        ", &method.doc);
    if matches!(method.returns, Returns::List(_)) {
        emit!(
            out,
            "        /// <returns><c>results</c>, cleared and filled.</returns>"
        );
    }
    emit!(
        out,
        "        public {head}\n        {{\n            {}\n        }}",
        body.join("\n            ")
    );
}
