#include "text/escape.hpp"

#include <array>
#include <charconv>
#include <cstdio>

#include "system/scan.hpp"

namespace judge {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t length = 0;  // 0 if the bytes are not UTF-8.
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return {};
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continues_character(byte)) return {};
    code = code << 6 | static_cast<char32_t>(byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> kSmallest = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < kSmallest[length] || code > 0x10FFFF || surrogate ? Character{}
                                                                  : Character{code, length};
}

// True for non-ASCII control characters, unusual spaces, direction marks and the byte order mark.
bool is_invisible(char32_t code) {
  return (code >= 0x80 && code <= 0xA0) || code == 0xAD || (code >= 0x2000 && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202F) || (code >= 0x205F && code <= 0x206F) || code == 0xFEFF;
}

std::string escape(const char* prefix, int digits, char32_t code) {
  std::array<char, 16> text{};
  std::snprintf(text.data(), text.size(), "%s%0*x", prefix, digits, static_cast<unsigned>(code));
  return text.data();
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const auto [code, length] = first_character(bytes);
    if (code == '\n' || code == '\r' || code == '\t') {
      text += code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t";
    } else if (code < ' ' || code == 0x7F) {
      text += escape("\\x", 2, static_cast<unsigned char>(bytes[0]));
    } else if (is_invisible(code)) {
      text += escape("\\u", 4, code);
    } else {
      text += bytes.substr(0, length);
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

std::string json_string(std::string_view bytes) {
  std::string text = "\"";
  while (!bytes.empty()) {
    const auto [code, length] = first_character(bytes);
    if (length == 0) {
      text += escape("\\\\x", 2, static_cast<unsigned char>(bytes[0]));
    } else if (code < ' ' || code == 0x7F || is_invisible(code)) {
      text += escape("\\u", 4, code);
    } else {
      if (code == '"' || code == '\\') text += '\\';
      text += bytes.substr(0, length);
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text + '"';
}

std::string_view cut_at_character(std::string_view text, std::size_t size) {
  for (int step = 0; step < 3 && size > 0 && size < text.size(); ++step) {
    if (continues_character(text[size])) --size;
  }
  return text.substr(0, size);
}

std::string decimal(double value, int decimals) {
  std::array<char, 64> text{};
  char* const start = text.data();
  return {start,
          std::to_chars(start, start + text.size(), value, std::chars_format::fixed, decimals).ptr};
}

std::string decimal(double value) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.15g", value);
  return text.data();
}

}  // namespace judge
