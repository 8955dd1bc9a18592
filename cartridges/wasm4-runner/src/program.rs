//! A game's module, checked and made ready to run.

use std::{cell::RefCell, rc::Rc};

use wasmi::{CompilationMode, Config, Engine, ExternType, FuncType, Module};
use wasmparser::{Parser, Payload, TypeRef};

use crate::{
    error::Wasm4Error,
    expose::{Exposed, expose},
    imports::{self, Import},
};

/// About as deep as a browser lets calls go.
const CALL_DEPTH: usize = 10_000;
const STACK_BYTES: usize = 16 << 20;

pub struct Program {
    original: &'static [u8],
    pub module: Module,
    pub exposed: Exposed,
}

thread_local! {
    /// A rewind or a rollback restores the same game many times a second.
    static LATEST: RefCell<Option<Rc<Program>>> = const { RefCell::new(None) };
}

impl Program {
    pub fn of(wasm: &'static [u8]) -> Result<Rc<Self>, Wasm4Error> {
        LATEST.with_borrow_mut(|latest| match latest {
            Some(program) if program.original == wasm => Ok(program.clone()),
            _ => Ok(latest.insert(Rc::new(Self::compile(wasm)?)).clone()),
        })
    }

    fn compile(original: &'static [u8]) -> Result<Self, Wasm4Error> {
        let mut config = Config::default();
        config.compilation_mode(CompilationMode::Eager).wasm_multi_memory(false);
        config.set_max_recursion_depth(CALL_DEPTH).set_max_stack_height(STACK_BYTES);
        let engine = Engine::new(&config);
        Module::validate(&engine, original).map_err(Wasm4Error::unreadable)?;
        check_imports(original)?;
        let exposed = expose(original)?;
        let module = Module::new(&engine, &exposed.wasm).map_err(Wasm4Error::unreadable)?;
        if ["start", "update"].iter().all(|name| module.get_export(name).is_none()) {
            return Err(Wasm4Error::NoCallback);
        }
        Ok(Self { original, module, exposed })
    }

    /// For each import in order, the function with the type that the module gives it, or `None` for the memory.
    pub fn imports(&self) -> impl Iterator<Item = Option<(Import, FuncType)>> {
        self.module.imports().map(|import| match import.ty() {
            ExternType::Func(signature) => Some((imports::find(import.name())?, signature.clone())),
            _ => None,
        })
    }
}

fn check_imports(wasm: &[u8]) -> Result<(), Wasm4Error> {
    let mut has_memory = false;
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::ImportSection(section) = payload? else { continue };
        for import in section {
            let wasmparser::Import { module, name, ty } = import?;
            match (module, name, ty) {
                ("env", "memory", TypeRef::Memory(pages)) => {
                    has_memory = pages.initial <= 1 && pages.maximum != Some(0);
                }
                ("env", name, TypeRef::Func(_)) if imports::find(name).is_some() => {}
                _ => return Err(Wasm4Error::UnknownImport(format!("{module:.40}.{name:.40}"))),
            }
        }
    }
    if has_memory { Ok(()) } else { Err(Wasm4Error::OtherMemory) }
}
