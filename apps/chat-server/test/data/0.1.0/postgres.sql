--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: conversations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.conversations (
    id text NOT NULL,
    user_name text NOT NULL,
    title text,
    turn_count integer NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL
);


--
-- Name: daily_spend; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.daily_spend (
    user_name text NOT NULL,
    day integer NOT NULL,
    simulated integer NOT NULL,
    cost_usd double precision NOT NULL,
    uncounted_requests integer NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    run_id text NOT NULL,
    seq integer NOT NULL,
    type text NOT NULL,
    data text NOT NULL
);


--
-- Name: kysely_migration; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.kysely_migration (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);


--
-- Name: kysely_migration_lock; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.kysely_migration_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);


--
-- Name: messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.messages (
    run_id text NOT NULL,
    text text NOT NULL,
    preamble text
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    id text NOT NULL,
    conversation_id text NOT NULL,
    user_name text NOT NULL,
    turn integer NOT NULL,
    idempotency_key text,
    status text NOT NULL,
    epoch integer NOT NULL,
    attempts integer NOT NULL,
    allowance_usd double precision NOT NULL,
    cancel_requested integer NOT NULL,
    simulated integer NOT NULL,
    settled_seq integer NOT NULL,
    agents integer NOT NULL,
    cost_usd double precision NOT NULL,
    unpriced_requests integer NOT NULL,
    inexact_requests integer NOT NULL,
    created_at bigint NOT NULL,
    started_at bigint,
    finished_at bigint,
    reply text,
    error text
);


--
-- Name: settings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Data for Name: conversations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.conversations VALUES ('12c53c25-ca88-4740-a16d-28ae44ec2798', 'ann', '"Plan a trip to Zürich \u0000 😀"', 3, 1798380505661, 1798380506195);
INSERT INTO public.conversations VALUES ('232bc4d1-5ac0-41b7-a18e-dc213f5f035d', 'ann', '"two"', 1, 1798380506386, 1798380506389);
INSERT INTO public.conversations VALUES ('80420ed5-7f52-4b03-bf1d-2d9521b85b4a', 'ann', '"Cut off"', 2, 1798380506631, 1798380506659);


--
-- Data for Name: daily_spend; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.daily_spend VALUES ('ann', 20814, 1, 0.006540000000000001, 1);


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798380505745,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"Plan a trip to Zürich \u0000 😀\n- Find flights\n- Find a hotel [fail]","simulated":true,"session_id":"12c53c25-ca88-4740-a16d-28ae44ec2798","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798380505745,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"Plan a trip to Zürich \u0000 😀\n- Find flights\n- Find a hotel [fail]"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798380505747,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:1","reserved_usd":0.13007625,"reserved_tokens":10111}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 4, 'request.finished', '{"type":"request.finished","seq":4,"time":1798380505844,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:1","record":{"request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:1","time":1798380505747,"session_id":"12c53c25-ca88-4740-a16d-28ae44ec2798","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":266,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":19},"exact":true,"cost_usd":0.001083},"content":[{"type":"tool_call","tool_call_id":"toolu_sim_e18c23cd12998f62","name":"delegate_task","input":{"tasks":[{"goal":"Find flights"},{"goal":"Find a hotel [fail]"}]}}],"stop_reason":"tool-calls","response_id":"msg_sim_4167f9b4955d3470"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 5, 'tool.called', '{"type":"tool.called","seq":5,"time":1798380505845,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:1","tool_call_id":"toolu_sim_e18c23cd12998f62","name":"delegate_task","input":{"tasks":[{"goal":"Find flights"},{"goal":"Find a hotel [fail]"}]}}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 6, 'agent.spawned', '{"type":"agent.spawned","seq":6,"time":1798380505860,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-1","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_e18c23cd12998f62","goal":"Find flights","task_index":0}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 7, 'agent.spawned', '{"type":"agent.spawned","seq":7,"time":1798380505860,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-2","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_e18c23cd12998f62","goal":"Find a hotel [fail]","task_index":1}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 8, 'request.started', '{"type":"request.started","seq":8,"time":1798380505861,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-1","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:2","reserved_usd":0.1305375,"reserved_tokens":10234}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 9, 'request.started', '{"type":"request.started","seq":9,"time":1798380505861,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-2","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:3","reserved_usd":0.13056375,"reserved_tokens":10241}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 10, 'request.aborted', '{"type":"request.aborted","seq":10,"time":1798380505885,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-2","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:3","record":null,"reason":"The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 11, 'agent.finished', '{"type":"agent.finished","seq":11,"time":1798380505886,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-2","status":"failed","summary":"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)","error":"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 12, 'text.delta', '{"type":"text.delta","seq":12,"time":1798380505910,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-1","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:2","text":"Simulated result for “Fi"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 13, 'text.delta', '{"type":"text.delta","seq":13,"time":1798380505917,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-1","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:2","text":"nd flights”."}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 14, 'request.finished', '{"type":"request.finished","seq":14,"time":1798380505919,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-1","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:2","record":{"request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:2","time":1798380505861,"session_id":"12c53c25-ca88-4740-a16d-28ae44ec2798","agent_id":"agent-1","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":301,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":12},"exact":true,"cost_usd":0.001083},"content":[{"type":"text","text":"Simulated result for “Find flights”."}],"stop_reason":"stop","response_id":"msg_sim_3abf0653768a1017"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 15, 'agent.finished', '{"type":"agent.finished","seq":15,"time":1798380505919,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"agent-1","status":"completed","summary":"Simulated result for “Find flights”."}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 16, 'tool.finished', '{"type":"tool.finished","seq":16,"time":1798380505920,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","tool_call_id":"toolu_sim_e18c23cd12998f62","output":"{\"results\":[{\"task_index\":0,\"status\":\"completed\",\"summary\":\"Simulated result for “Find flights”.\",\"truncated\":false,\"cost_usd\":0.001083},{\"task_index\":1,\"status\":\"failed\",\"summary\":\"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)\",\"truncated\":false,\"cost_usd\":0}]}","is_error":false}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 17, 'request.started', '{"type":"request.started","seq":17,"time":1798380505921,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","reserved_usd":0.12669,"reserved_tokens":9208}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 18, 'text.delta', '{"type":"text.delta","seq":18,"time":1798380505972,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":"**1 of 2** delegated tas"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 19, 'text.delta', '{"type":"text.delta","seq":19,"time":1798380505990,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":"ks completed:\n\n- Simulat"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 20, 'text.delta', '{"type":"text.delta","seq":20,"time":1798380506007,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":"ed result for “Find flig"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 21, 'text.delta', '{"type":"text.delta","seq":21,"time":1798380506026,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":"hts”.\n- **failed:** The "}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 22, 'text.delta', '{"type":"text.delta","seq":22,"time":1798380506043,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":"call to claude-sonnet-4-"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 23, 'text.delta', '{"type":"text.delta","seq":23,"time":1798380506062,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":"5 failed: The simulated "}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 24, 'text.delta', '{"type":"text.delta","seq":24,"time":1798380506076,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":"model was asked to fail."}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 25, 'text.delta', '{"type":"text.delta","seq":25,"time":1798380506083,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","text":" (HTTP 400)"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 26, 'request.finished', '{"type":"request.finished","seq":26,"time":1798380506085,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","record":{"request_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e:4","time":1798380505921,"session_id":"12c53c25-ca88-4740-a16d-28ae44ec2798","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":401,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":51},"exact":true,"cost_usd":0.001968},"content":[{"type":"text","text":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}],"stop_reason":"stop","response_id":"msg_sim_e2df1f391b5faaa3"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 27, 'agent.finished', '{"type":"agent.finished","seq":27,"time":1798380506085,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","status":"completed","summary":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', 28, 'run.finished', '{"type":"run.finished","seq":28,"time":1798380506085,"run_id":"4d48bcb4-8e35-41d3-8913-724e9f44580e","agent_id":"main","status":"completed","reply":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798380506152,"run_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"Please [fail]","simulated":true,"history":[{"role":"user","text":"Plan a trip to Zürich \u0000 😀\n- Find flights\n- Find a hotel [fail]"},{"role":"assistant","text":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}],"session_id":"12c53c25-ca88-4740-a16d-28ae44ec2798","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798380506152,"run_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"Please [fail]"}');
INSERT INTO public.events VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798380506153,"run_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a","agent_id":"main","request_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a:1","reserved_usd":0.13105125,"reserved_tokens":10371}');
INSERT INTO public.events VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', 4, 'request.aborted', '{"type":"request.aborted","seq":4,"time":1798380506168,"run_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a","agent_id":"main","request_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a:1","record":null,"reason":"The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', 5, 'agent.finished', '{"type":"agent.finished","seq":5,"time":1798380506168,"run_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a","agent_id":"main","status":"failed","summary":"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)","error":"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', 6, 'run.finished', '{"type":"run.finished","seq":6,"time":1798380506168,"run_id":"98d05f1b-3dae-4128-9b73-d15fc2ae9d8a","agent_id":"main","status":"failed","reply":"","error":"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798380506227,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"Ramble [words 5000]","simulated":true,"history":[{"role":"user","text":"Plan a trip to Zürich \u0000 😀\n- Find flights\n- Find a hotel [fail]"},{"role":"assistant","text":"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"}],"session_id":"12c53c25-ca88-4740-a16d-28ae44ec2798","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798380506227,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"Ramble [words 5000]"}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798380506228,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","reserved_usd":0.13107375,"reserved_tokens":10377}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 4, 'text.delta', '{"type":"text.delta","seq":4,"time":1798380506284,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","text":"This is a **simulated** "}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 5, 'text.delta', '{"type":"text.delta","seq":5,"time":1798380506298,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","text":"reply to message 2, “Ram"}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 6, 'text.delta', '{"type":"text.delta","seq":6,"time":1798380506316,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","text":"ble [words 5000]”.\n\nTo s"}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 7, 'text.delta', '{"type":"text.delta","seq":7,"time":1798380506329,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","text":"ee me delegate, send a l"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798380506696,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"Cut off\n- quick\n- slow [hold old]","simulated":true,"session_id":"80420ed5-7f52-4b03-bf1d-2d9521b85b4a","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798380506696,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"Cut off\n- quick\n- slow [hold old]"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798380506696,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"main","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:1","reserved_usd":0.1299525,"reserved_tokens":10078}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 4, 'request.finished', '{"type":"request.finished","seq":4,"time":1798380506794,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"main","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:1","record":{"request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:1","time":1798380506696,"session_id":"80420ed5-7f52-4b03-bf1d-2d9521b85b4a","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":257,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":16},"exact":true,"cost_usd":0.001011},"content":[{"type":"tool_call","tool_call_id":"toolu_sim_73909c3b3aac5c04","name":"delegate_task","input":{"tasks":[{"goal":"quick"},{"goal":"slow [hold old]"}]}}],"stop_reason":"tool-calls","response_id":"msg_sim_29e39a0d6f574ea2"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 5, 'tool.called', '{"type":"tool.called","seq":5,"time":1798380506794,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"main","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:1","tool_call_id":"toolu_sim_73909c3b3aac5c04","name":"delegate_task","input":{"tasks":[{"goal":"quick"},{"goal":"slow [hold old]"}]}}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 6, 'agent.spawned', '{"type":"agent.spawned","seq":6,"time":1798380506805,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_73909c3b3aac5c04","goal":"quick","task_index":0}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 7, 'agent.spawned', '{"type":"agent.spawned","seq":7,"time":1798380506805,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-2","parent_id":"main","depth":1,"agent_type":"general","model":"claude-sonnet-4-5","tool_call_id":"toolu_sim_73909c3b3aac5c04","goal":"slow [hold old]","task_index":1}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 8, 'request.started', '{"type":"request.started","seq":8,"time":1798380506806,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","reserved_usd":0.13051125,"reserved_tokens":10227}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 9, 'request.started', '{"type":"request.started","seq":9,"time":1798380506806,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-2","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:3","reserved_usd":0.13054875,"reserved_tokens":10237}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 10, 'text.delta', '{"type":"text.delta","seq":10,"time":1798380506852,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"Simulated result for “qu"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 11, 'text.delta', '{"type":"text.delta","seq":11,"time":1798380506868,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"ick”. These words stand "}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 12, 'text.delta', '{"type":"text.delta","seq":12,"time":1798380506884,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"in for a real answer, an"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 13, 'text.delta', '{"type":"text.delta","seq":13,"time":1798380506900,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"d take simulated time an"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 14, 'text.delta', '{"type":"text.delta","seq":14,"time":1798380506918,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"d money to write. These "}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 15, 'text.delta', '{"type":"text.delta","seq":15,"time":1798380506932,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"words stand in for a rea"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 16, 'text.delta', '{"type":"text.delta","seq":16,"time":1798380506947,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"l answer, and take simul"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 17, 'text.delta', '{"type":"text.delta","seq":17,"time":1798380506963,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"ated time and money to w"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 18, 'text.delta', '{"type":"text.delta","seq":18,"time":1798380506966,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","text":"rite."}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 8, 'text.delta', '{"type":"text.delta","seq":8,"time":1798380506345,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","text":"ist with one task on eac"}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 9, 'request.aborted', '{"type":"request.aborted","seq":9,"time":1798380506350,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","record":{"request_id":"991777e9-bb05-4609-a976-b2163386d07d:1","time":1798380506227,"session_id":"12c53c25-ca88-4740-a16d-28ae44ec2798","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":323,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":1},"exact":false,"cost_usd":0.000984},"reason":"The run was cancelled.","response_id":"msg_sim_a7393e14ecd85907","held_usd":0.12288,"held_tokens":8192}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 10, 'agent.finished', '{"type":"agent.finished","seq":10,"time":1798380506350,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","status":"cancelled","summary":"The run was cancelled.","error":"The run was cancelled."}');
INSERT INTO public.events VALUES ('991777e9-bb05-4609-a976-b2163386d07d', 11, 'run.finished', '{"type":"run.finished","seq":11,"time":1798380506350,"run_id":"991777e9-bb05-4609-a976-b2163386d07d","agent_id":"main","status":"cancelled","reply":"","error":"The run was cancelled."}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 1, 'run.started', '{"type":"run.started","seq":1,"time":1798380506417,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","schema_version":1,"source":"engine","model":"claude-sonnet-4-5","prompt":"two","simulated":true,"history":[{"role":"user","text":"one"},{"role":"assistant","text":"un"}],"session_id":"232bc4d1-5ac0-41b7-a18e-dc213f5f035d","limits":{"maxDepth":2,"maxAgents":50,"maxConcurrentCalls":8,"maxTurns":40,"maxSeconds":1800,"maxUsd":5,"maxOutputTokens":8192,"maxResultChars":100000,"maxSummaryChars":8000,"maxToolSeconds":300,"maxRetries":4,"firstRetrySeconds":0.5}}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 2, 'agent.spawned', '{"type":"agent.spawned","seq":2,"time":1798380506417,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","parent_id":null,"depth":0,"agent_type":"main","model":"claude-sonnet-4-5","tool_call_id":null,"goal":"two"}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 3, 'request.started', '{"type":"request.started","seq":3,"time":1798380506418,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","reserved_usd":0.1301475,"reserved_tokens":10130}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 4, 'text.delta', '{"type":"text.delta","seq":4,"time":1798380506470,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","text":"This is a **simulated** "}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 5, 'text.delta', '{"type":"text.delta","seq":5,"time":1798380506487,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","text":"reply to message 2, “two"}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 6, 'text.delta', '{"type":"text.delta","seq":6,"time":1798380506505,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","text":"”.\n\nTo see me delegate, "}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 7, 'text.delta', '{"type":"text.delta","seq":7,"time":1798380506523,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","text":"send a list with one tas"}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 8, 'text.delta', '{"type":"text.delta","seq":8,"time":1798380506540,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","text":"k on each `- ` line. An "}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 9, 'text.delta', '{"type":"text.delta","seq":9,"time":1798380506560,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","text":"indented list is delegat"}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 10, 'text.delta', '{"type":"text.delta","seq":10,"time":1798380506565,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","text":"ed again."}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 11, 'request.finished', '{"type":"request.finished","seq":11,"time":1798380506567,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","record":{"request_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77:1","time":1798380506418,"session_id":"232bc4d1-5ac0-41b7-a18e-dc213f5f035d","agent_id":"main","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":254,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":44},"exact":true,"cost_usd":0.001422},"content":[{"type":"text","text":"This is a **simulated** reply to message 2, “two”.\n\nTo see me delegate, send a list with one task on each `- ` line. An indented list is delegated again."}],"stop_reason":"stop","response_id":"msg_sim_7e174280ae2f529f"}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 12, 'agent.finished', '{"type":"agent.finished","seq":12,"time":1798380506567,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","status":"completed","summary":"This is a **simulated** reply to message 2, “two”.\n\nTo see me delegate, send a list with one task on each `- ` line. An indented list is delegated again."}');
INSERT INTO public.events VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', 13, 'run.finished', '{"type":"run.finished","seq":13,"time":1798380506567,"run_id":"486a6944-72d6-494b-b9f9-0fcf6ac21c77","agent_id":"main","status":"completed","reply":"This is a **simulated** reply to message 2, “two”.\n\nTo see me delegate, send a list with one task on each `- ` line. An indented list is delegated again."}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 19, 'request.finished', '{"type":"request.finished","seq":19,"time":1798380506967,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","record":{"request_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729:2","time":1798380506805,"session_id":"80420ed5-7f52-4b03-bf1d-2d9521b85b4a","agent_id":"agent-1","model":"claude-sonnet-4-5","speed":"standard","usage":{"input_tokens":299,"cache_write_5m_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":56},"exact":true,"cost_usd":0.001737},"content":[{"type":"text","text":"Simulated result for “quick”. These words stand in for a real answer, and take simulated time and money to write. These words stand in for a real answer, and take simulated time and money to write."}],"stop_reason":"stop","response_id":"msg_sim_522c1a68901fc700"}');
INSERT INTO public.events VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', 20, 'agent.finished', '{"type":"agent.finished","seq":20,"time":1798380506968,"run_id":"d5a8bffb-b384-4e9c-8410-6f64cd163729","agent_id":"agent-1","status":"completed","summary":"Simulated result for “quick”. These words stand in for a real answer, and take simulated time and money to write. These words stand in for a real answer, and take simulated time and money to write."}');


--
-- Data for Name: kysely_migration; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.kysely_migration VALUES ('0001-conversations', '2026-12-27T14:08:25.311Z');


--
-- Data for Name: kysely_migration_lock; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.kysely_migration_lock VALUES ('migration_lock', 0);


--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.messages VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', '"Plan a trip to Zürich \u0000 😀\n- Find flights\n- Find a hotel [fail]"', NULL);
INSERT INTO public.messages VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', '"Please [fail]"', NULL);
INSERT INTO public.messages VALUES ('991777e9-bb05-4609-a976-b2163386d07d', '"Ramble [words 5000]"', NULL);
INSERT INTO public.messages VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', '"two"', '{"instructions":"Speak French.","history":[{"role":"user","text":"one"},{"role":"assistant","text":"un"}]}');
INSERT INTO public.messages VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', '"Cut off\n- quick\n- slow [hold old]"', NULL);
INSERT INTO public.messages VALUES ('3d523fee-62a9-474c-86d3-2441e5c763e5', '"After that"', NULL);


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.runs VALUES ('d5a8bffb-b384-4e9c-8410-6f64cd163729', '80420ed5-7f52-4b03-bf1d-2d9521b85b4a', 'ann', 1, NULL, 'running', 1, 1, 5, 0, 1, 9, 3, 0.002748, 0, 0, 1798380506644, 1798380506687, NULL, NULL, NULL);
INSERT INTO public.runs VALUES ('4d48bcb4-8e35-41d3-8913-724e9f44580e', '12c53c25-ca88-4740-a16d-28ae44ec2798', 'ann', 1, NULL, 'completed', 1, 1, 5, 0, 1, 28, 3, 0.0041340000000000005, 0, 0, 1798380505695, 1798380505736, 1798380506085, '"**1 of 2** delegated tasks completed:\n\n- Simulated result for “Find flights”.\n- **failed:** The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"', NULL);
INSERT INTO public.runs VALUES ('98d05f1b-3dae-4128-9b73-d15fc2ae9d8a', '12c53c25-ca88-4740-a16d-28ae44ec2798', 'ann', 2, NULL, 'failed', 1, 1, 5, 0, 1, 6, 1, 0, 0, 0, 1798380506120, 1798380506144, 1798380506168, '""', '"The call to claude-sonnet-4-5 failed: The simulated model was asked to fail. (HTTP 400)"');
INSERT INTO public.runs VALUES ('991777e9-bb05-4609-a976-b2163386d07d', '12c53c25-ca88-4740-a16d-28ae44ec2798', 'ann', 3, NULL, 'cancelled', 1, 1, 5, 1, 1, 11, 1, 0.000984, 0, 1, 1798380506195, 1798380506220, 1798380506350, '""', '"The run was cancelled."');
INSERT INTO public.runs VALUES ('486a6944-72d6-494b-b9f9-0fcf6ac21c77', '232bc4d1-5ac0-41b7-a18e-dc213f5f035d', 'ann', 1, NULL, 'completed', 1, 1, 5, 0, 1, 13, 1, 0.001422, 0, 0, 1798380506389, 1798380506412, 1798380506567, '"This is a **simulated** reply to message 2, “two”.\n\nTo see me delegate, send a list with one task on each `- ` line. An indented list is delegated again."', NULL);
INSERT INTO public.runs VALUES ('3d523fee-62a9-474c-86d3-2441e5c763e5', '80420ed5-7f52-4b03-bf1d-2d9521b85b4a', 'ann', 2, NULL, 'queued', 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1798380506659, NULL, NULL, NULL, NULL);


--
-- Data for Name: settings; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Name: conversations conversations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (id);


--
-- Name: daily_spend daily_spend_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.daily_spend
    ADD CONSTRAINT daily_spend_pkey PRIMARY KEY (user_name, day, simulated);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (run_id, seq);


--
-- Name: kysely_migration_lock kysely_migration_lock_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.kysely_migration_lock
    ADD CONSTRAINT kysely_migration_lock_pkey PRIMARY KEY (id);


--
-- Name: kysely_migration kysely_migration_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.kysely_migration
    ADD CONSTRAINT kysely_migration_pkey PRIMARY KEY (name);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (run_id);


--
-- Name: runs runs_conversation_id_idempotency_key_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_conversation_id_idempotency_key_key UNIQUE (conversation_id, idempotency_key);


--
-- Name: runs runs_conversation_id_turn_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_conversation_id_turn_key UNIQUE (conversation_id, turn);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);


--
-- Name: conversations_by_use; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX conversations_by_use ON public.conversations USING btree (user_name, updated_at, id);


--
-- Name: unfinished_runs; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX unfinished_runs ON public.runs USING btree (user_name, conversation_id, turn) WHERE (finished_at IS NULL);


--
-- Name: events events_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: messages messages_run_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;


--
-- Name: runs runs_conversation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_conversation_id_fkey FOREIGN KEY (conversation_id) REFERENCES public.conversations(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


