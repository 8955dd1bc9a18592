//! The only code that names sdl2: window, renderer, devices and the audio device.
