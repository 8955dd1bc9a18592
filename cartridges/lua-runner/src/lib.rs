//! The cartridge that runs games written in Lua.
