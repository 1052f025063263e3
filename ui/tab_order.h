#pragma once

class QWidget;

namespace sharpbox::ui {

/// Makes Tab follow the layouts. Qt follows the order in which widgets were made, which leaps about
/// once forms and charts have been rebuilt.
void orderTabsByLayout(QWidget* window);

}  // namespace sharpbox::ui
