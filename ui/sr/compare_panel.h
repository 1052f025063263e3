#pragma once

#include <array>

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFrame>
#include <QGridLayout>

#include "ui/sr/compare_scores.h"
#include "ui/sr/compare_view.h"

namespace sharpbox::ui {

/// The panes, side by side or as one view that wipes, flickers or subtracts two of them.
class ComparePanel : public QFrame {
    Q_OBJECT

public:
    ComparePanel(CompareSession& session, const CompareScores& scores);

    /// The views as they are, with their captions.
    QPixmap snapshot() const { return canvas_->grab(); }

signals:
    void turnRequested(int direction);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum Mode : char { SideBySide, Wipe, Flicker, Difference };

    QLayout* makeTools();
    void addCommands();
    Mode mode() const { return static_cast<Mode>(modes_.checkedId()); }
    void arrange();
    void refresh();
    void subtract();
    void showReference(bool isShown);
    void reportView();
    CompareLayer layerOf(int pane) const;
    CompareLayer differenceLayer() const;

    CompareSession* session_;
    const CompareScores* scores_;
    QWidget* canvas_ = new QWidget;
    QGridLayout* grid_ = new QGridLayout(canvas_);
    std::array<CompareView*, 4> views_{};
    std::array<Picture, 4> lastShown_;  ///< Stays up while another checkpoint is on its way.
    QButtonGroup modes_;
    QWidget* pairing_ = new QWidget;
    QComboBox* candidate_ = new QComboBox;
    QComboBox* reference_ = new QComboBox;
    QComboBox* gain_ = new QComboBox;
    QCheckBox* isSigned_ = new QCheckBox(tr("Signed"));
    QCheckBox* isAutomatic_ = new QCheckBox(tr("Automatic"));
    QTimer flicker_;
    bool showsReference_ = false;
    Picture difference_;
    LatestJob subtracting_;
};

}  // namespace sharpbox::ui
