#include "text/escape.hpp"

#include <gtest/gtest.h>

namespace judge {
namespace {

using namespace std::string_view_literals;

TEST(Printable, EscapesWhatATerminalWouldObeyOrHide) {
  EXPECT_EQ(printable("a\0\033[2J\x7F\t\r\n"sv), R"(a\x00\x1b[2J\x7f\t\r\n)");
  EXPECT_EQ(printable("\u009B\u00A0\uFEFF"), R"(\u009b\u00a0\ufeff)");
  EXPECT_EQ(printable("щи 🂡"), "щи 🂡");
}

TEST(Printable, EscapesEachByteThatIsNotUtf8) {
  EXPECT_EQ(printable("\xFF\xC0\x80\xED\xA0\x80\xD0"), R"(\xff\xc0\x80\xed\xa0\x80\xd0)");
}

TEST(JsonString, IsValidForAnyBytes) {
  EXPECT_EQ(json_string("\"\\\n\0я\xFF"sv), R"("\"\\\u000a\u0000я\\xff")");
}

TEST(CutAtCharacter, SplitsNoCharacter) {
  EXPECT_EQ(cut_at_character("aя", 2), "a");
  EXPECT_EQ(cut_at_character("aя", 3), "aя");
  EXPECT_EQ(cut_at_character("🂡", 3), "");
}

}  // namespace
}  // namespace judge
