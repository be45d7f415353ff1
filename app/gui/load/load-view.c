#include "load/load-view.h"

struct _SvlLoadView {
  SvlView parent_instance;
};

G_DEFINE_FINAL_TYPE (SvlLoadView, svl_load_view, SVL_TYPE_VIEW)

static void
svl_load_view_class_init (SvlLoadViewClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               "/org/saveloupe/Saveloupe/load/load-view.ui");
}

static void
svl_load_view_init (SvlLoadView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
