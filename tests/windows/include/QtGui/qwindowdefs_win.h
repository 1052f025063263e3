#pragma once

// Stands in for the header that only Qt for Windows has, in the syntax check.
using HWND = struct HWND__*;
using HDC = struct HDC__*;
using HBITMAP = struct HBITMAP__*;
using HICON = struct HICON__*;
using HRGN = struct HRGN__*;
using HMONITOR = struct HMONITOR__*;
using HGLRC = struct HGLRC__*;
using HMODULE = struct HINSTANCE__*;
using MSG = struct tagMSG;
