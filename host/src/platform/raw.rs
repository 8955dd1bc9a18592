//! The calls into SDL that the sdl2 crate does not wrap, or wraps in a way that breaks with a newer SDL.
#![allow(unsafe_code)]

use std::{
    ffi::{CStr, c_int},
    ptr::NonNull,
};

use sdl2::{
    GameControllerSubsystem,
    pixels::PixelFormatEnum,
    render::{BlendMode, Texture},
    surface::SurfaceRef,
    sys,
};

use super::{PadKind, SdlError, render::Bounds};

// The crate declares these with Rust enums, which the values that SDL really uses would not fit.
unsafe extern "C" {
    fn SDL_GameControllerTypeForIndex(index: c_int) -> c_int;
    fn SDL_ComposeCustomBlendMode(
        source: c_int,
        target: c_int,
        operation: c_int,
        source_alpha: c_int,
        target_alpha: c_int,
        alpha_operation: c_int,
    ) -> c_int;
    fn SDL_SetTextureBlendMode(texture: *mut sys::SDL_Texture, mode: c_int) -> c_int;
}

fn checked(status: c_int) -> Result<c_int, SdlError> {
    if status < 0 { Err(sdl2::get_error().into()) } else { Ok(status) }
}

/// The kind of the pad at a device index.
pub fn pad_kind(_: &GameControllerSubsystem, index: u32) -> PadKind {
    // SAFETY: the subsystem is running, and SDL checks the index.
    match unsafe { SDL_GameControllerTypeForIndex(index as c_int) } {
        3 | 4 | 7 => PadKind::PlayStation,
        5 | 11..=13 => PadKind::Nintendo,
        _ => PadKind::Xbox,
    }
}

/// The name of the pad at a device index. A maker's own may be in any encoding, on which the crate would panic.
pub fn pad_name(subsystem: &GameControllerSubsystem, index: u32) -> String {
    let name_for = if subsystem.is_game_controller(index) {
        sys::SDL_GameControllerNameForIndex
    } else {
        sys::SDL_JoystickNameForIndex
    };
    // SAFETY: the subsystem is running and SDL checks the index. It gives null, or a string that is copied at once.
    let name =
        unsafe { name_for(index as c_int).as_ref().map(|name| CStr::from_ptr(name).to_string_lossy()) };
    name.filter(|name| !name.trim().is_empty()).map_or("A pad".into(), |name| name.trim().into())
}

/// Copies rows of `0x??RRGGBB` to an area of a window's surface, in whatever format that has.
pub fn copy_pixels(surface: &mut SurfaceRef, area: Bounds, pixels: &[u32]) -> Result<(), SdlError> {
    assert!(Bounds::at(0, 0, surface.width() as i32, surface.height() as i32).contains(area));
    assert_eq!(pixels.len(), area.pixels());
    let (format, pitch) = (surface.pixel_format_enum(), surface.pitch() as usize);
    let start = area.top as usize * pitch + area.left as usize * format.byte_size_per_pixel();
    let (width, height) = (area.width() as c_int, area.height() as c_int);
    surface.with_lock_mut(|target| {
        let (from, to) = (pixels.as_ptr().cast(), target[start..].as_mut_ptr().cast());
        let from_format = PixelFormatEnum::RGB888 as u32;
        // SAFETY: both buffers hold the whole area, as asserted above.
        let status = unsafe {
            sys::SDL_ConvertPixels(
                width,
                height,
                from_format,
                from,
                width * 4,
                format as u32,
                to,
                pitch as c_int,
            )
        };
        checked(status).map(drop)
    })
}

/// A texture that is freed when dropped. Its owner must drop it before the canvas that made it.
pub struct OwnedTexture(pub Texture);

impl OwnedTexture {
    /// Says that its colours are already multiplied by their alpha, and whether they are added to what is under them.
    pub fn set_premultiplied(&self, additive: bool) -> Result<(), SdlError> {
        const ONE: c_int = 2;
        const ONE_MINUS_SOURCE_ALPHA: c_int = 6;
        const ADD: c_int = 1;
        let kept = if additive { ONE } else { ONE_MINUS_SOURCE_ALPHA };
        // SAFETY: the texture is alive, and the rest are plain numbers that SDL checks.
        let status = unsafe {
            let mode = SDL_ComposeCustomBlendMode(ONE, kept, ADD, ONE, kept, ADD);
            SDL_SetTextureBlendMode(self.0.raw(), mode)
        };
        checked(status).map(drop)
    }

    /// The same, for colours that are not.
    pub fn set_straight(&self, additive: bool) -> Result<(), SdlError> {
        let mode = if additive { BlendMode::Add } else { BlendMode::Blend };
        // SAFETY: the texture is alive, and SDL checks the mode.
        checked(unsafe { SDL_SetTextureBlendMode(self.0.raw(), mode as c_int) }).map(drop)
    }
}

impl Drop for OwnedTexture {
    fn drop(&mut self) {
        // SAFETY: `Gpu`, the only owner of these, drops them before its canvas, and nothing else frees one.
        unsafe { sys::SDL_DestroyTexture(self.0.raw()) }
    }
}

/// A pad with no hardware, which is unplugged when dropped.
pub struct VirtualPad {
    joystick: NonNull<sys::SDL_Joystick>,
    _running: GameControllerSubsystem,
}

impl VirtualPad {
    /// SDL makes up a mapping for one that is `known`.
    pub fn attach(subsystem: &GameControllerSubsystem, known: bool) -> Result<Self, SdlError> {
        use sys::SDL_JoystickType::{SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_JOYSTICK_TYPE_UNKNOWN};
        let kind = if known { SDL_JOYSTICK_TYPE_GAMECONTROLLER } else { SDL_JOYSTICK_TYPE_UNKNOWN };
        // SAFETY: the subsystem is running.
        let joystick =
            unsafe { sys::SDL_JoystickOpen(checked(sys::SDL_JoystickAttachVirtual(kind, 6, 26, 1))?) };
        Ok(Self {
            joystick: NonNull::new(joystick).ok_or_else(sdl2::get_error)?,
            _running: subsystem.clone(),
        })
    }

    pub fn set_button(&self, button: u8, pressed: bool) -> Result<(), SdlError> {
        // SAFETY: the joystick is open, and SDL checks the button.
        let status = unsafe {
            sys::SDL_JoystickSetVirtualButton(self.joystick.as_ptr(), button.into(), pressed.into())
        };
        checked(status).map(drop)
    }

    pub fn set_axis(&self, axis: u8, value: i16) -> Result<(), SdlError> {
        // SAFETY: the joystick is open, and SDL checks the axis.
        checked(unsafe { sys::SDL_JoystickSetVirtualAxis(self.joystick.as_ptr(), axis.into(), value) })
            .map(drop)
    }

    pub fn set_hat(&self, directions: u8) -> Result<(), SdlError> {
        // SAFETY: the joystick is open.
        checked(unsafe { sys::SDL_JoystickSetVirtualHat(self.joystick.as_ptr(), 0, directions) }).map(drop)
    }
}

impl Drop for VirtualPad {
    fn drop(&mut self) {
        // SAFETY: the subsystem is running, and the joystick is open until its last use here.
        unsafe {
            let id = sys::SDL_JoystickInstanceID(self.joystick.as_ptr());
            sys::SDL_JoystickClose(self.joystick.as_ptr());
            if let Some(index) =
                (0..sys::SDL_NumJoysticks()).find(|&index| sys::SDL_JoystickGetDeviceInstanceID(index) == id)
            {
                sys::SDL_JoystickDetachVirtual(index);
            }
        }
    }
}
