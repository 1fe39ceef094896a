# A script that writes the C++ file OUTPUT, which defines pageFiles() as the list FILES.
set(entries "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  # The types are for the checker, and would be a seventh of what a browser loads.
  string(REGEX REPLACE "/\\*\\*[^*]*(\\*+[^*/][^*]*)*\\*/" "" text "${text}")
  string(LENGTH "${text}" size)
  string(SHA1 version "${text}")
  string(HEX "${text}" bytes)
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
