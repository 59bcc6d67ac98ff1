// Refuses numbers that people read in two ways, since a point, a comma or a
// space may mark decimals, group thousands or separate numbers. Each error is a
// std::invalid_argument that says how to write either meaning.

#ifndef PHILOX_TEXT_AMBIGUITY_H_
#define PHILOX_TEXT_AMBIGUITY_H_

#include <string>
#include <string_view>

namespace philox::text {

// These take the result of PlainText.

// "10.000" is ten, or ten thousand.
void CheckWholeNumberIsClear(std::string_view flag, const std::string& plain);
// "1 2" is twelve, or 1+2j.
void CheckComplexIsClear(std::string_view flag, const std::string& plain);

// These take the text as it was typed.

// "1,5, 2,5" is four numbers, or two.
void CheckListIsClear(std::string_view flag, std::string_view text);
// "1,200x800" is three sizes, or two; and "4*1024" is two, or one.
void CheckShapeIsClear(std::string_view flag, std::string_view text);

}  // namespace philox::text

#endif  // PHILOX_TEXT_AMBIGUITY_H_
