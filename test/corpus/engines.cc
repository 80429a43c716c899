// Runs patterns on PCRE2 or RE2, for patterns.ts. Standard input has the pattern and then each text, as a length, a line
// feed and that many bytes. Standard output gets a 1 or a 0 for each text, or an E where the engine gave up.
//
//   g++ -O2 -std=c++17 test/corpus/engines.cc -lpcre2-8 -lre2 -o engines

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <re2/re2.h>

#include <iostream>
#include <string>

static bool next(std::string& text) {
  size_t length;
  if (!(std::cin >> length)) return false;
  text.resize(length);
  return bool(std::cin.ignore().read(text.data(), length));
}

int main(int, char** arguments) {
  std::string pattern, text;
  next(pattern);
  if (std::string(arguments[1]) == "re2") {
    RE2 compiled(pattern);
    if (!compiled.ok()) return 2;
    while (next(text)) std::cout << RE2::PartialMatch(text, compiled);
    return 0;
  }
  int error;
  PCRE2_SIZE offset;
  pcre2_code* compiled = pcre2_compile(PCRE2_SPTR(pattern.data()), pattern.size(), 0, &error, &offset, nullptr);
  if (!compiled) {
    std::cerr << "error " << error << " at " << offset;
    return 2;
  }
  pcre2_match_data* data = pcre2_match_data_create_from_pattern(compiled, nullptr);
  while (next(text)) {
    int result = pcre2_match(compiled, PCRE2_SPTR(text.data()), text.size(), 0, 0, data, nullptr);
    std::cout << (result > 0 ? '1' : result == PCRE2_ERROR_NOMATCH ? '0' : 'E');
  }
}
