#include "scenes/scenes-view.h"

struct _SvlScenesView {
  SvlView parent_instance;
};

G_DEFINE_FINAL_TYPE (SvlScenesView, svl_scenes_view, SVL_TYPE_VIEW)

static void
svl_scenes_view_class_init (SvlScenesViewClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               "/org/saveloupe/Saveloupe/scenes/scenes-view.ui");
}

static void
svl_scenes_view_init (SvlScenesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
