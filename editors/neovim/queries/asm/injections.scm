; extends
((line_comment) @injection.content
  (#lua-match? @injection.content "%u[%u%d_-]*[%u%d}]:")
  (#set! injection.language "filecheck"))
