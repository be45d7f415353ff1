#include "sizes/sizes-view.h"

struct _SvlSizesView {
  SvlView parent_instance;
};

G_DEFINE_FINAL_TYPE (SvlSizesView, svl_sizes_view, SVL_TYPE_VIEW)

static void
svl_sizes_view_class_init (SvlSizesViewClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               "/org/saveloupe/Saveloupe/sizes/sizes-view.ui");
}

static void
svl_sizes_view_init (SvlSizesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
