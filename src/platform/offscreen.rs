//! OpenGL with no window, for the tests that look at what is drawn. It needs Mesa's EGL.

#![expect(unsafe_code, reason = "it calls EGL")]

use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};
use std::sync::Once;

use macroquad::miniquad::native::egl::{EGL_CONTEXT_CLIENT_VERSION, EGL_NONE, LibEgl};
use macroquad::miniquad::{GlContext, gl};

const PLATFORM_SURFACELESS_MESA: u32 = 0x31dd;

type GetPlatformDisplay = unsafe extern "C" fn(u32, *mut c_void, *const i32) -> *mut c_void;

/// An OpenGL ES context for this thread, which can draw only into textures.
pub fn open() -> GlContext {
    static FUNCTIONS: Once = Once::new();
    // The context outlives this call, so the library must stay loaded.
    let egl = Box::leak(Box::new(LibEgl::try_load().expect("install libegl1 and libegl-mesa0")));
    let find = |name: &str| {
        let name = CString::new(name).unwrap();
        // SAFETY: the name ends in a zero.
        unsafe { (egl.eglGetProcAddress)(name.as_ptr()) }
    };
    let version = [EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE].map(|it| it as i32);
    // SAFETY: the signature is that of EGL_EXT_platform_base, the list ends in EGL_NONE, and
    // Mesa takes null for each config and surface.
    let is_current = unsafe {
        let get_display: GetPlatformDisplay =
            std::mem::transmute(find("eglGetPlatformDisplayEXT").unwrap());
        let display = get_display(PLATFORM_SURFACELESS_MESA, null_mut(), null());
        (egl.eglInitialize)(display, null_mut(), null_mut());
        let context = (egl.eglCreateContext)(display, null_mut(), null_mut(), version.as_ptr());
        !context.is_null() && (egl.eglMakeCurrent)(display, null_mut(), null_mut(), context) != 0
    };
    assert!(is_current, "no OpenGL ES 3: install libegl-mesa0 and libgl1-mesa-dri");
    FUNCTIONS.call_once(|| gl::load_gl_funcs(find));
    GlContext::new()
}
