# shellcheck shell=bash
# Cross-builds what Saveloupe links, as DLLs in $prefix. A recipe runs in its unpacked source, and is
# run again only when it changes. What is done stays in $cache.

# shellcheck source=app/packaging/windows/sources.sh
. "$(dirname "${BASH_SOURCE[0]}")/sources.sh"

host=x86_64-w64-mingw32
cache=${SAVELOUPE_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/saveloupe/windows}
prefix=$cache/prefix

# In the order of building: Debian's name for the source, and the file in it that has the licence.
libraries=(
  gettext:gettext-runtime/intl/COPYING.LIB pcre2:LICENCE libffi:LICENSE glib2.0:COPYING libxml2:Copyright
  libzstd:LICENSE xxhash:LICENSE libyaml:License lz4:lib/LICENSE libdeflate:COPYING bzip2:LICENSE xz-utils:COPYING
  nettle:COPYING.LESSERv3 libarchive:COPYING libpng1.6:LICENSE libjpeg-turbo:LICENSE.md tiff:LICENSE.md
  gdk-pixbuf:COPYING pixman:COPYING cairo:COPYING-LGPL-2.1 fribidi:COPYING graphene:LICENSE.txt libepoxy:COPYING harfbuzz:COPYING
  pango1.0:COPYING gtk4:COPYING libadwaita-1:COPYING gtksourceview5:COPYING
)

write_cross_file() {
  mkdir -p "$prefix"/{bin,include,lib/pkgconfig,share/licences}
  cp "/usr/$host/lib/pkgconfig/zlib.pc" "$prefix/lib/pkgconfig/"
  cat >"$cache/cross.ini" <<END
[binaries]
c = '$host-gcc-posix'
cpp = '$host-g++-posix'
ar = '$host-ar'
strip = '$host-strip'
windres = '$host-windres'
pkgconfig = 'pkg-config'
glib-compile-resources = '/usr/bin/glib-compile-resources'
glib-compile-schemas = '/usr/bin/glib-compile-schemas'

[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'

[properties]
needs_exe_wrapper = true
pkg_config_libdir = '$prefix/lib/pkgconfig'

[built-in options]
c_args = ['-isystem', '$prefix/include']
c_link_args = ['-L$prefix/lib']
cpp_args = ['-isystem', '$prefix/include']
cpp_link_args = ['-L$prefix/lib']
END
}

with_meson() {
  # Not every library has an option to leave these out.
  sed -Ei "/^ *subdir\('(tests|testsuite|examples|utils)'\)/d" meson.build
  # Those that ask the compiler for this forget the linker, which MinGW needs told too.
  sed -i "/_args += '-fstack-protector/d" meson.build
  meson setup _build --cross-file "$cache/cross.ini" --prefix "$prefix" --libdir lib --wrap-mode nodownload \
    --auto-features disabled -Ddebug=false -Doptimization=1 "$@"
  meson install -C _build
}

with_cmake() {
  cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_COMPILER="$host-gcc-posix" -DCMAKE_CXX_COMPILER="$host-g++-posix" -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG" \
    -DCMAKE_FIND_ROOT_PATH="$prefix;/usr/$host" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY}=ONLY \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR="$prefix/lib" -DBUILD_SHARED_LIBS=ON "$@"
  cmake --build _build --target install
}

# With one date on all files, make does not ask for the autotools that Debian's changes outdated.
cross_configure() {
  find . -exec touch --no-dereference --date @1700000000 {} +
  PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig ./configure --host $host --prefix "$prefix" --libdir "$prefix/lib" \
    --enable-shared --disable-static --disable-dependency-tracking CC="$host-gcc-posix" CXX="$host-g++-posix" \
    CFLAGS=-O2 CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib" "$@"
}

# in_one_go LIBRARY PACKAGE VERSION HEADER_FOLDER COMPILER_ARGUMENT...: for a library with nothing to configure.
in_one_go() {
  "$host-gcc-posix" -shared -O2 -o "$prefix/bin/lib$1.dll" -Wl,--out-implib,"$prefix/lib/lib$1.dll.a" "${@:5}"
  printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L%s -l%s\nCflags: -I%s\n' \
    "$2" "$2" "$3" "$prefix/lib" "$1" "$prefix/include/$4" >"$prefix/lib/pkgconfig/$2.pc"
}

build_gettext() {
  cd gettext-runtime || return
  cross_configure --disable-{java,csharp,libasprintf} --enable-threads=windows
  make -C intl install
}

build_pcre2() { with_cmake -DPCRE2_SUPPORT_JIT=ON -DPCRE2_BUILD_{TESTS,PCRE2GREP}=OFF -DBUILD_STATIC_LIBS=OFF; }

build_libffi() {
  cross_configure --disable-{multi-os-directory,symvers,docs}
  make install
}

build_glib2.0() { with_meson -Doptimization=2 -Dtests=false -Dnls=enabled -Dglib_debug=disabled; }

build_libxml2() {
  with_cmake -DLIBXML2_WITH_{ICONV,LZMA,ZLIB,PYTHON,PROGRAMS,TESTS,FTP,HTTP,HTML,XPTR,XINCLUDE,C14N}=OFF \
    -DLIBXML2_WITH_{SCHEMATRON,MODULES,CATALOG,DEBUG,DOCB}=OFF
}

build_libzstd() {
  in_one_go zstd libzstd 1.5 . -DZSTD_DLL_EXPORT=1 -DZSTD_DISABLE_ASM lib/{common,compress,decompress}/*.c
  cp lib/zstd{,_errors}.h "$prefix/include"
}

build_xxhash() {
  in_one_go xxhash libxxhash 0.8 . xxhash.c
  cp xxhash.h "$prefix/include"
}

build_libyaml() {
  in_one_go yaml yaml-0.1 0.2 . -Iinclude -DYAML_DECLARE_EXPORT -DYAML_VERSION_{MAJOR=0,MINOR=2,PATCH=5,STRING='"0.2.5"'} src/*.c
  cp include/yaml.h "$prefix/include"
}

build_lz4() {
  in_one_go lz4 liblz4 1.9 . -DLZ4_DLL_EXPORT=1 lib/*.c
  cp lib/lz4{,frame,hc}.h "$prefix/include"
}

build_libdeflate() {
  in_one_go deflate libdeflate 1.14 . -I. -DLIBDEFLATE_DLL lib/*.c lib/x86/*.c
  cp libdeflate.h "$prefix/include"
}

build_bzip2() {
  sed -i 's/^#ifdef _WIN32/#if 0/' bzlib.h # It would declare pointers, for loading the DLL by hand.
  in_one_go bz2 bzip2 1.0 . blocksort.c huffman.c crctable.c randtable.c {,de}compress.c bzlib.c
  cp bzlib.h "$prefix/include"
}

build_xz-utils() {
  cross_configure --disable-{nls,xz,xzdec,lzmadec,lzmainfo,scripts,doc,threads}
  make -C src/liblzma install
}

build_nettle() {
  cross_configure --disable-{public-key,documentation,openssl,assembler}
  make all-here
  make -j1 install-here
}

build_libarchive() {
  cross_configure --without-{libb2,iconv,lz4,cng,openssl,xml2,expat} --disable-{bsdtar,bsdcat,bsdcpio,acl,xattr} CFLAGS=-O1
  make install
}

build_libpng1.6() { with_cmake -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF; }
build_libjpeg-turbo() { with_cmake -DWITH_{SIMD,TURBOJPEG}=OFF -DENABLE_STATIC=OFF; }

build_gdk-pixbuf() {
  with_meson -Dbuiltin_loaders=all -Drelocatable=true -D{png,jpeg,tiff}=enabled -D{man,tests,installed_tests}=false
}

build_pixman() { with_meson -Doptimization=2 -D{sse2,ssse3}=enabled -Dtests=disabled; }

build_cairo() {
  cross_configure --enable-{win32,win32-font,gobject,svg,png} --disable-{xlib,xcb,ft,fc,trace,interpreter,pthread} \
    CFLAGS='-O1 -Wp,-U_FORTIFY_SOURCE' # MinGW has that in a library which libtool does not find.
  make -C src install
  make -C util/cairo-gobject install
}

build_fribidi() { with_meson -Ddocs=false; }
build_graphene() { with_meson -D{tests,installed_tests}=false; }
build_libepoxy() { with_meson -Doptimization=0 -D{egl,glx}=no -D{x11,tests}=false; }

# Its own build also makes two more libraries, which take three times as long.
build_harfbuzz() {
  in_one_go harfbuzz harfbuzz 6.0 harfbuzz -O1 -fno-{exceptions,rtti,threadsafe-statics} -Wa,-mbig-obj \
    -DHB_DLL_EXPORT -DHAVE_GDI src/harfbuzz.cc -lgdi32
  mkdir -p "$prefix/include/harfbuzz"
  cp src/hb*.h "$prefix/include/harfbuzz"
}

build_tiff() { with_cmake -D{tiff-tools,tiff-tests,tiff-contrib,tiff-docs,cxx,jpeg,old-jpeg,zstd,lzma}=OFF; }
build_pango1.0() { with_meson -Dcairo=enabled; }
build_gtk4() { with_meson -D{x11-backend,wayland-backend,demos,build-examples,build-tests}=false -Dmedia-gstreamer=disabled; }

build_libadwaita-1() {
  with_meson -D{vapi,tests,examples}=false
  mkdir -p "$prefix/share/symbolic"
  find src/icons -name '*-symbolic.svg' -exec cp {} "$prefix/share/symbolic" \;
}

build_gtksourceview5() { with_meson -Dvapi=false; }

# build_library NAME LICENCE
build_library() (
  local folder=$cache/sources/$1 licences=$prefix/share/licences/$1

  rm -rf "$folder" "$licences"
  mkdir -p "$cache/sources" "$licences"
  unpack_source "$1" "$folder" >"$licences/VERSION"
  cd "$folder" || exit
  cp -L "$2" "$licences/"
  [ ! -e debian/copyright ] || cp debian/copyright "$licences/"
  MAKEFLAGS=-j$(nproc) "build_$1"
  rm -rf "$folder"
)

build_libraries() {
  local each name count=0

  mkdir -p "$cache"/{done,logs}
  write_cross_file
  for each in "${libraries[@]}"; do
    name=${each%%:*}
    count=$((count + 1))
    declare -f "build_$name" | cmp -s - "$cache/done/$name" && continue

    echo "Building $name for Windows ($count of ${#libraries[@]})" >&2
    logged "$cache/logs/$name" build_library "$name" "${each#*:}"
    declare -f "build_$name" >"$cache/done/$name"
  done
}
