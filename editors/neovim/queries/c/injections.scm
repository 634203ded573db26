; extends
; C++ and Objective-C inherit this query.
((comment) @injection.content
  (#lua-match? @injection.content "%u[%u%d_-]*[%u%d}]:")
  (#set! injection.language "filecheck"))
