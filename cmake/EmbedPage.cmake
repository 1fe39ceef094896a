# A script that writes the C++ file OUTPUT, which defines pageFiles() as the list FILES.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE ${path} size)
  file(SHA1 ${path} version)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "        {\"${name}\", \"${version}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"server/net/web/page_files.hpp\"

std::span<const warren::net::PageFile> warren::net::pageFiles() {
    static constexpr PageFile kFiles[]{
${entries}    };
    return kFiles;
}
")
