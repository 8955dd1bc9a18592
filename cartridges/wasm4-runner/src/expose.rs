//! Rewriting a module so that all of its state can be read and set from outside.
//!
//! An interpreter shows only what a module exports, and most modules keep their stack pointer in a global that
//! they do not export.

use wasm_encoder::{ExportKind, ExportSection, RawSection};
use wasmparser::{ExternalKind, Operator, Parser, Payload, TypeRef};

use crate::error::Wasm4Error;

/// The export that takes the place of the start section, so that restoring a game does not run it again.
pub const START_SECTION: &str = "multicart:start";
const NOP: u8 = 0x01;

/// A module that does what the original did, with the names of its new exports.
#[derive(Default)]
pub struct Exposed {
    pub wasm: Vec<u8>,
    /// The mutable ones.
    pub globals: Vec<String>,
    /// All of them if the code can change any, and otherwise none.
    pub tables: Vec<String>,
    /// All of them if a table or a global can come to hold another, and otherwise none.
    pub functions: Vec<String>,
}

/// What a module has, by index.
#[derive(Default)]
struct Survey {
    mutable_globals: Vec<u32>,
    tables: u32,
    functions: u32,
    start: Option<u32>,
    changes_tables: bool,
    has_mutable_reference: bool,
}

/// The module must be valid, and import no global or table.
pub fn expose(original: &[u8]) -> Result<Exposed, Wasm4Error> {
    let mut wasm = original.to_vec();
    let survey = survey(original, &mut wasm)?;
    let (mut exposed, mut module) = (Exposed::default(), wasm_encoder::Module::new());
    for payload in Parser::new(0).parse_all(original) {
        match payload? {
            Payload::StartSection { .. } | Payload::CustomSection(_) => {}
            Payload::ExportSection(own) => {
                let mut exports = ExportSection::new();
                for export in own {
                    // Only functions are looked up by name.
                    if let wasmparser::Export { name, kind: ExternalKind::Func, index } = export? {
                        exports.export(name, ExportKind::Func, index);
                    }
                }
                survey.add_exports(&mut exports, &mut exposed);
                module.section(&exports);
            }
            other => {
                if let Some((id, range)) = other.as_section() {
                    module.section(&RawSection { id, data: &wasm[range] });
                }
            }
        }
    }
    Ok(Exposed { wasm: module.finish(), ..exposed })
}

/// Also blanks, in `copy`, each instruction that drops a segment. Whether a segment has been dropped is state that
/// cannot be exported, and all that dropping does is make a later use of the segment trap.
fn survey(wasm: &[u8], copy: &mut [u8]) -> Result<Survey, Wasm4Error> {
    let mut survey = Survey::default();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports {
                    survey.functions += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => survey.functions += functions.count(),
            Payload::TableSection(tables) => survey.tables = tables.count(),
            Payload::GlobalSection(globals) => {
                for (index, global) in (0..).zip(globals) {
                    let kind = global?.ty;
                    survey.mutable_globals.extend(kind.mutable.then_some(index));
                    survey.has_mutable_reference |= kind.mutable && kind.content_type.is_reference_type();
                }
            }
            Payload::StartSection { func, .. } => survey.start = Some(func),
            Payload::CodeSectionEntry(body) => {
                let mut code = body.get_operators_reader()?;
                while !code.eof() {
                    let start = code.original_position();
                    match code.read()? {
                        Operator::DataDrop { .. } | Operator::ElemDrop { .. } => {
                            copy[start..code.original_position()].fill(NOP);
                        }
                        Operator::TableSet { .. }
                        | Operator::TableGrow { .. }
                        | Operator::TableFill { .. }
                        | Operator::TableCopy { .. }
                        | Operator::TableInit { .. } => survey.changes_tables = true,
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    Ok(survey)
}

impl Survey {
    fn add_exports(&self, exports: &mut ExportSection, exposed: &mut Exposed) {
        if let Some(start) = self.start {
            exports.export(START_SECTION, ExportKind::Func, start);
        }
        let mut add = |kind: ExportKind, index: u32| {
            let name = format!("multicart:{kind:?}:{index}");
            exports.export(&name, kind, index);
            name
        };
        exposed.globals = self.mutable_globals.iter().map(|index| add(ExportKind::Global, *index)).collect();
        if self.changes_tables {
            exposed.tables = (0..self.tables).map(|index| add(ExportKind::Table, index)).collect();
        }
        if self.changes_tables || self.has_mutable_reference {
            exposed.functions = (0..self.functions).map(|index| add(ExportKind::Func, index)).collect();
        }
    }
}
